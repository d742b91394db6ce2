import { ChevronRight, Folder, FolderUp } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { call } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { useOverlays } from '../../layout/overlays.ts';
import { Button } from '../../ui/button.tsx';
import { Field, TextInput } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { isPlainEnter } from '../../ui/keys.ts';

const ROW = 'flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-hover';

function close(): void {
  useOverlays.setState({ folderDialog: false });
}

/** Browses the engine's disk, which a browser's own dialog cannot do. */
export function FolderDialog(): ReactNode {
  const words = useWords();
  const { t } = words;
  const input = useRef<HTMLInputElement>(null);
  /** Undefined is the home folder. */
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<Failure>();
  const { value: listing, failure } = useQuery('folder.list', { path: typed?.trim() || undefined });
  const path = typed ?? listing?.path ?? '';

  function go(next: string): void {
    setTyped(next);
    setRefusal(undefined);
    input.current?.focus();
  }

  async function open(): Promise<void> {
    if (!path.trim()) return;
    await call('project.open', { path: path.trim() }).then(close, (error: unknown) => setRefusal(toFailure(error)));
  }

  return (
    <Dialog
      title={t('projects.dialog.title')}
      onClose={close}
      initialFocus={input}
      actions={
        <>
          <Button onClick={close}>{t('common.cancel')}</Button>
          <Button variant="primary" disabled={!path.trim()} onClick={open}>
            {t('projects.dialog.open')}
          </Button>
        </>
      }
    >
      <div className="flex min-h-0 flex-col gap-3 px-5 pb-5">
        <Field label={t('projects.dialog.path')} error={refusal && words.failure(refusal)}>
          <TextInput
            ref={input}
            value={path}
            onChange={({ target }) => go(target.value)}
            onKeyDown={(event) => isPlainEnter(event) && void open()}
            className="font-mono text-sm"
          />
        </Field>
        <div
          role="group"
          aria-label={t('projects.dialog.folders')}
          className="h-68 overflow-y-auto rounded-lg border bg-canvas p-1"
        >
          {listing?.parent !== undefined && (
            <button type="button" onClick={() => go(listing.parent ?? '')} className={ROW}>
              <FolderUp className="text-faint" />
              <span className="text-muted">{t('projects.dialog.up')}</span>
            </button>
          )}
          {listing?.folders.map((folder) => (
            <button key={folder.path} type="button" onClick={() => go(folder.path)} className={ROW}>
              <Folder className="text-faint" />
              <span className="flex-1 truncate">{folder.name}</span>
              <ChevronRight className="text-faint" />
            </button>
          ))}
          {(failure || listing?.folders.length === 0) && (
            <p className="px-6 pt-20 text-center text-sm text-faint">
              {t(failure ? 'projects.dialog.notListed' : 'projects.dialog.empty')}
            </p>
          )}
        </div>
      </div>
    </Dialog>
  );
}
