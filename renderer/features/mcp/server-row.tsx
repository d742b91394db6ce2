import {
  ChevronRight,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleX,
  Play,
  RotateCcw,
  ShieldQuestionMark,
  Trash,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { McpServerView, McpState } from '#shared/domain/mcp.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { type Look, StateIcon, WORKING } from '../../ui/state-icon.tsx';
import { ServerTarget } from './server-target.tsx';

const LOOKS: Record<McpState, Look> = {
  unconfirmed: { icon: ShieldQuestionMark, tone: 'accent' },
  idle: { icon: CircleDashed, tone: 'plain' },
  starting: WORKING,
  connected: { icon: CircleCheck, tone: 'good' },
  failed: { icon: CircleX, tone: 'bad' },
  invalid: { icon: CircleX, tone: 'bad' },
  disabled: { icon: CircleMinus, tone: 'plain' },
  replaced: { icon: CircleMinus, tone: 'plain' },
};

function RemoveButton({ projectId, name }: { projectId: string; name: string }): ReactNode {
  const { t } = useWords();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={Trash} label={t('mcp.remove.label', { name })} onClick={() => setAsking(true)} />
      {asking && (
        <ConfirmDialog
          title={t('mcp.remove.title', { name })}
          text={t('mcp.remove.text')}
          action={t('mcp.remove.accept')}
          onConfirm={() => request('mcp.remove', { projectId, name })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function ToolList({ tools }: Pick<McpServerView, 'tools'>): ReactNode {
  const { t } = useWords();
  return (
    <details className="group text-sm">
      <summary className="-ml-0.5 flex w-fit cursor-default list-none items-center gap-0.5 rounded-sm text-muted hover:text-ink">
        <ChevronRight className="group-open:rotate-90" />
        {t('mcp.tools', { count: tools.length })}
      </summary>
      <dl className="mt-1.5 ml-1 flex flex-col gap-1.5 border-l pl-2.5 wrap-anywhere">
        {tools.map(({ name, description }) => (
          <div key={name}>
            <dt className="font-mono">{name}</dt>
            <dd className="line-clamp-2 text-faint">{description}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

export function ServerRow({ project, server }: { project: ProjectView; server: McpServerView }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { id, name, source, state, target, tools, failure, stderr, warnings } = server;
  const projectId = project.id;
  const { trusted } = project.trust;
  const isEntry = !failure?.code.startsWith('mcpFile');
  return (
    <li aria-label={name} className="flex gap-2 py-2 pr-2 pl-3">
      <StateIcon look={LOOKS[state]} className="mt-1.25" />
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex min-h-6 items-start gap-1">
          <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 pt-0.5">
            <span className="font-medium wrap-anywhere">{name}</span>
            <span className="text-sm text-faint">
              {t(`mcp.source.${source}`)} · {t(`mcp.state.${state}`)}
            </span>
          </div>
          {trusted && state === 'unconfirmed' && (
            <Button size="sm" onClick={() => request('mcp.confirm', { projectId, ids: [id] })}>
              {t('mcp.allow')}
            </Button>
          )}
          {trusted && ['idle', 'starting', 'connected', 'failed'].includes(state) && (
            <IconButton
              icon={state === 'idle' ? Play : RotateCcw}
              label={t(state === 'idle' ? 'mcp.start' : 'mcp.restart', { name })}
              onClick={() => request('mcp.restart', { projectId, id })}
            />
          )}
          {source === 'user' && isEntry && <RemoveButton projectId={projectId} name={name} />}
        </div>
        {target && <ServerTarget target={target} />}
        {failure && <p className="text-sm text-bad wrap-anywhere">{words.failure(failure)}</p>}
        {stderr && (
          // The reversed column starts scrolled to its end.
          <div
            role="group"
            tabIndex={0}
            aria-label={t('mcp.stderr')}
            className="flex max-h-56 flex-col-reverse overflow-y-auto rounded-md border bg-inset px-2.5 py-1.5"
          >
            <pre className="font-mono text-xs whitespace-pre-wrap text-muted wrap-anywhere">{stderr}</pre>
          </div>
        )}
        {warnings.length > 0 && (
          <Callout tone="warn" icon={TriangleAlert} text={warnings.map(words.failure).join('\n')} />
        )}
        {tools.length > 0 && <ToolList tools={tools} />}
      </div>
    </li>
  );
}
