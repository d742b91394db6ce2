import { FileText, Plus, ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useWords } from '../../i18n/words.ts';
import { useOverlays } from '../../layout/overlays.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { EmptyList } from '../../ui/empty-state.tsx';
import { openFile } from '../editor/open-file.ts';
import { AddServer } from './add-server.tsx';
import { ServerRow } from './server-row.tsx';

export function McpPage({ project }: { project: ProjectView }): ReactNode {
  const { t } = useWords();
  const [adding, setAdding] = useState(false);
  const { id: projectId, mcp: servers, trust } = project;
  const showFile = () => {
    useOverlays.setState({ settings: null });
    return openFile(projectId, { path: '.mcp.json' });
  };
  return (
    <>
      <p className="-mt-2 text-muted">{t('mcp.text')}</p>
      {!trust.trusted && <Callout tone="accent" icon={ShieldQuestionMark} text={t('mcp.untrusted')} />}
      {servers.length === 0 ? (
        <EmptyList>{t('mcp.none')}</EmptyList>
      ) : (
        <ul className="divide-y rounded-lg border">
          {servers.map((server) => (
            <ServerRow key={server.id} project={project} server={server} />
          ))}
        </ul>
      )}
      <div className="flex flex-wrap gap-2">
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('mcp.add.open')}
        </Button>
        {servers.some(({ source }) => source === 'project') && (
          <Button variant="ghost" icon={FileText} onClick={showFile}>
            {t('mcp.openFile')}
          </Button>
        )}
      </div>
      {adding && <AddServer projectId={projectId} onClose={() => setAdding(false)} />}
    </>
  );
}
