import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../../i18n/words.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Thumbnail } from '../../../ui/thumbnail.tsx';
import type { Attachment } from './attachments.ts';

export function AttachmentList({
  images,
  onRemove,
}: {
  images: Attachment[];
  onRemove: (id: number) => void;
}): ReactNode {
  const { t } = useWords();
  return (
    images.length > 0 && (
      <ul aria-label={t('chat.images.attached')} className="flex gap-3 overflow-x-auto px-3.5 pt-3">
        {images.map(({ id, name, url }) => (
          <li key={id} className="relative shrink-0">
            <Thumbnail url={url} name={name} size="sm" />
            <IconButton
              variant="secondary"
              icon={X}
              label={t('chat.images.remove', { name })}
              onClick={() => onRemove(id)}
              className="absolute -top-2 -right-2 size-5! rounded-full! *:size-3!"
            />
          </li>
        ))}
      </ul>
    )
  );
}
