import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWords } from '../i18n/words.ts';
import { classes } from './classes.ts';
import { Dialog } from './dialog.tsx';

/** Fixed, so that nothing moves when the image comes. */
const SIZES = { sm: 'size-14 *:object-cover', md: 'h-28 w-42 *:object-scale-down' };

/** An image that a click enlarges. With no `url` it is still loading. */
export function Thumbnail({ url, name, size }: { url?: string; name: string; size: keyof typeof SIZES }): ReactNode {
  const { t } = useWords();
  const [enlarged, setEnlarged] = useState(false);
  const [actualSize, setActualSize] = useState(false);
  return (
    <>
      <button
        type="button"
        title={name}
        aria-label={t('common.enlarge', { name })}
        aria-haspopup="dialog"
        aria-expanded={enlarged}
        disabled={!url}
        onClick={() => setEnlarged(true)}
        className={classes(
          'flex shrink-0 items-center justify-center overflow-hidden rounded-lg border bg-inset outline-offset-1 enabled:cursor-zoom-in enabled:hover:border-line-strong',
          SIZES[size],
        )}
      >
        {url ? <img src={url} alt="" className="size-full" /> : <LoaderCircle className="animate-spin text-faint" />}
      </button>
      {enlarged && (
        <Dialog wide title={name} onClose={() => setEnlarged(false)}>
          <button
            type="button"
            aria-label={t('common.actualSize')}
            aria-pressed={actualSize}
            onClick={() => setActualSize(!actualSize)}
            className="flex min-h-0 flex-1 cursor-zoom-in overflow-auto bg-inset p-3 aria-pressed:cursor-zoom-out"
          >
            <img
              src={url}
              alt={name}
              className={classes('m-auto', actualSize ? 'max-w-none' : 'max-h-full object-scale-down')}
            />
          </button>
        </Dialog>
      )}
    </>
  );
}
