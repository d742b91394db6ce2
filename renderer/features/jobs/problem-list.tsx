import { CircleCheck, CircleDashed, Send } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import {
  type Diagnostic,
  formatDiagnostic,
  formatLocation,
  MOST_DIAGNOSTICS,
  type Severity,
} from '#shared/domain/diagnostics.ts';
import type { JobView, RunView } from '#shared/domain/jobs.ts';
import { request, useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat, tabsOf } from '../../layout/navigation.ts';
import { currentChatId } from '../../layout/tabs.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Checkbox } from '../../ui/controls.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { LongList } from '../../ui/long-list.tsx';
import { StateIcon } from '../../ui/state-icon.tsx';
import { openFile } from '../editor/open-file.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { FixParserButton } from './fix-parser-button.tsx';
import { hasProcess, isPromptBuild, JOB_LOOKS } from './job-state.tsx';

interface RowProps {
  job: JobView;
  problem: Diagnostic;
  selected: boolean;
  onSelect: (selected: boolean) => void;
}

function ProblemRow({ job, problem, selected, onSelect }: RowProps): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { file, line, column, code, test, message, severity, unparsed } = problem;
  const [headline = '', ...rest] = unparsed
    ? [t('jobs.unparsed'), message]
    : test
      ? [test, message.replace(`${test}: `, '')]
      : message.split('\n');
  const location = formatLocation(problem);
  return (
    <div className={classes('flex gap-2.5 border-b px-4 py-2', selected && 'bg-accent-soft')}>
      <div className="flex h-5 items-center gap-2.5">
        <Checkbox
          data-row
          checked={selected}
          onChange={onSelect}
          label={t('jobs.select', { problem: location || headline })}
        />
        <StateIcon look={JOB_LOOKS[severity === 'error' ? 'failed' : 'warnings']} />
      </div>
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere">{headline}</p>
        <p className="flex flex-wrap gap-x-3 font-mono text-sm text-faint">
          {file !== undefined && (
            <button
              type="button"
              onClick={() => void openFile(projectId, { path: file, line, column })}
              className="rounded-sm text-left text-accent-ink outline-offset-1 wrap-anywhere hover:underline"
            >
              {location}
            </button>
          )}
          {code}
        </p>
        {rest.length > 0 && (
          <pre className="mt-1.5 rounded-md bg-inset px-2.5 py-1.5 text-sm whitespace-pre-wrap text-muted wrap-anywhere">
            {rest.join('\n')}
          </pre>
        )}
        {unparsed && <FixParserButton job={job} selection={message} size="sm" className="mt-2" />}
      </div>
    </div>
  );
}

export function ProblemList({ job, run, severity }: { job: JobView; run: RunView; severity: Severity }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const target = { projectId, kind: job.kind, name: job.name };
  const { value, failure, reload } = useQuery('job.problems', target, String(run.revision));
  // By content, since a problem's index moves when the output is parsed again.
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());

  // There may be thousands, and this is drawn again whenever anything in the project changes.
  const rows = useMemo(
    () =>
      (value ?? []).flatMap((problem, index) =>
        problem.severity === severity ? [{ problem, index, id: formatDiagnostic(problem) }] : [],
      ),
    [value, severity],
  );
  const indexes = useMemo(() => rows.filter(({ id }) => picked.has(id)).map(({ index }) => index), [rows, picked]);

  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (!value) return <Loading />;
  if (rows.length === 0) {
    const running = hasProcess(job);
    return (
      <EmptyState
        icon={running ? CircleDashed : CircleCheck}
        title={t(`jobs.clean.${severity}`)}
        text={t(running ? 'jobs.clean.soFar' : isPromptBuild(job) ? 'jobs.prompt.clean' : 'jobs.clean.missed')}
      />
    );
  }
  async function send(): Promise<void> {
    const chatId = currentChatId(tabsOf(projectId));
    const sent = await request('job.sendProblems', {
      ...target,
      chatId,
      severity,
      indexes: indexes.length > 0 ? indexes : undefined,
    });
    if (sent) openChat(projectId, sent.value.chatId);
  }

  return (
    <>
      <div className="flex min-h-10 shrink-0 items-center gap-2.5 border-b px-4 py-1.5">
        <Checkbox
          label={t('jobs.selectAll')}
          checked={indexes.length === rows.length}
          mixed={indexes.length > 0 && indexes.length < rows.length}
          onChange={(all) => setPicked(new Set(all ? rows.map(({ id }) => id) : []))}
        />
        <span className="flex-1 text-sm text-muted">
          {indexes.length > 0
            ? t('jobs.selected', { selected: indexes.length, total: rows.length })
            : t(severity === 'error' ? 'jobs.errors' : 'jobs.warnings', { count: rows.length })}
          {value.length >= MOST_DIAGNOSTICS && ` · ${t('jobs.cut', { limit: MOST_DIAGNOSTICS })}`}
        </span>
        <Button size="sm" variant="primary" icon={Send} title={t('jobs.sendHint')} onClick={send}>
          {t('jobs.send')}
        </Button>
      </div>
      <LongList
        data={rows}
        itemContent={(_, { problem, id }) => (
          <ProblemRow
            job={job}
            problem={problem}
            selected={picked.has(id)}
            onSelect={() => setPicked(picked.symmetricDifference(new Set([id])))}
          />
        )}
      />
    </>
  );
}
