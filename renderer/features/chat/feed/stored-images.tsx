import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImageRef } from '#shared/domain/images.ts';
import { useQuery } from '../../../connection/request.ts';
import { useWords } from '../../../i18n/words.ts';
import { classes } from '../../../ui/classes.ts';
import { Thumbnail } from '../../../ui/thumbnail.tsx';
import { useProjectId } from '../../projects/project-context.tsx';

function StoredImage({ id, name }: { id: string; name: string }): ReactNode {
  const { t } = useWords();
  const { value, failure, reload } = useQuery('chat.image', { projectId: useProjectId(), id });
  if (!failure) return <Thumbnail url={value?.url} name={name} size="md" />;
  return (
    <button
      type="button"
      onClick={reload}
      className="flex h-28 w-42 flex-col items-center justify-center gap-1 rounded-lg border border-dashed px-2 text-sm text-faint"
    >
      <ImageOff />
      {t('common.notLoaded')}
      <span className="text-accent-ink">{t('common.tryAgain')}</span>
    </button>
  );
}

export function StoredImages({ images = [], className }: { images?: ImageRef[]; className?: string }): ReactNode {
  const { t } = useWords();
  return (
    images.length > 0 && (
      <div className={classes('flex flex-wrap gap-2', className)}>
        {images.map(({ id }, index) => (
          <StoredImage key={index} id={id} name={t('feed.image', { number: index + 1 })} />
        ))}
      </div>
    )
  );
}
