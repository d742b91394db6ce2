import { FileText, Plug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { McpServerView } from '#shared/domain/mcp.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Banner } from '../../ui/callout.tsx';
import { Checkbox } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { openFile } from '../editor/open-file.ts';
import { useProject } from '../projects/project-context.tsx';
import { ServerTarget } from './server-target.tsx';

/** The entries that the user has put off, each as its project's id and its own. */
const usePutOff = create<{ keys: string[] }>(() => ({ keys: [] }));

function Question({ waiting, onClose }: { waiting: McpServerView[]; onClose: () => void }): ReactNode {
  const { t } = useWords();
  const { id: projectId, name } = useProject();
  const [declined, setDeclined] = useState<string[]>([]);
  const ids = waiting.map(({ id }) => id).filter((id) => !declined.includes(id));
  const showFile = () => {
    onClose();
    return openFile(projectId, { path: '.mcp.json' });
  };
  const allow = async () => (await request('mcp.confirm', { projectId, ids })) && onClose();
  return (
    <Dialog
      // Drawn anew for other entries, so that a key or a press meant for the last ones does not allow these.
      key={waiting.map(({ id }) => id).join()}
      title={t('mcp.prompt.title', { name })}
      description={t('mcp.prompt.text')}
      onClose={onClose}
      actions={
        <>
          <Button variant="ghost" icon={FileText} className="mr-auto -ml-3" onClick={showFile}>
            {t('mcp.openFile')}
          </Button>
          <Button onClick={onClose}>{t('projects.trust.later')}</Button>
          <Button variant="primary" disabled={ids.length === 0} onClick={allow}>
            {t('mcp.allow')}
          </Button>
        </>
      }
    >
      <ul
        tabIndex={0}
        aria-label={t('mcp.prompt.list')}
        className="mx-5 mb-5 divide-y overflow-y-auto rounded-lg border bg-inset"
      >
        {waiting.map(({ id, name: server, target }) => (
          <li key={id} className="flex gap-2.5 px-3 py-2">
            {waiting.length > 1 && (
              <div className="mt-0.75">
                <Checkbox
                  label={server}
                  checked={ids.includes(id)}
                  onChange={(checked) =>
                    setDeclined(checked ? declined.filter((other) => other !== id) : [...declined, id])
                  }
                />
              </div>
            )}
            <div className="min-w-0 flex-1">
              <p className="font-medium wrap-anywhere">{server}</p>
              {target && <ServerTarget target={target} />}
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** Asks before a server from the folder runs, once the folder's own question is settled. A banner leads back to it. */
export function McpPrompt(): ReactNode {
  const { t } = useWords();
  const { id: projectId, trust, mcp } = useProject();
  const putOff = usePutOff(({ keys }) => keys);
  const [reviewing, setReviewing] = useState<string>();
  const waiting = mcp.filter(({ state }) => state === 'unconfirmed');
  if (!trust.trusted || waiting.length === 0) return null;

  const keys = waiting.map(({ id }) => projectId + id);
  const isNew = trust.pending.length === 0 && keys.some((key) => !putOff.includes(key));
  if (isNew || reviewing === keys.join()) {
    const close = () => {
      usePutOff.setState({ keys: [...new Set([...putOff, ...keys])] });
      setReviewing(undefined);
    };
    return <Question key={projectId} waiting={waiting} onClose={close} />;
  }
  return (
    <Banner tone="accent" icon={Plug} text={t('mcp.prompt.banner', { count: waiting.length })}>
      <Button size="sm" onClick={() => setReviewing(keys.join())}>
        {t('projects.trust.review')}
      </Button>
    </Banner>
  );
}
