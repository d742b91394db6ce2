import { type ReactNode, useEffect, useState } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import { type JobView } from '#shared/domain/jobs.ts';
import { call, onEvent, useEngine } from '../../connection/engine.ts';
import { follow } from '../../connection/follow.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { LoadFailure } from '../../ui/empty-state.tsx';
import { LazyTerminal } from '../../ui/lazy-terminal.ts';
import type { Screen, Selection } from '../../ui/terminal.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { FixParserButton } from './fix-parser-button.tsx';
import { hasProcess } from './job-state.tsx';

export function JobOutput({ job, wrap }: { job: JobView; wrap: boolean }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { kind, name } = job;
  const epoch = useEngine((state) => state.epoch);
  const [screen, setScreen] = useState<Screen | null>(null);
  const [selection, setSelection] = useState<Selection | null>(null);
  const [failure, setFailure] = useState<Failure>();
  const [silentRun, setSilentRun] = useState<string | null>(null);
  // A run that prints nothing sends no event, and must not be shown with the output of the one before.
  const latestRun = job.run?.id;

  useEffect(() => {
    if (!screen) return;
    let shownRun: string | null = null;
    return follow({
      subscribe: onEvent,
      load: () => call('job.output', { projectId, kind, name }),
      onLoaded({ runId, data }) {
        shownRun = runId;
        screen.replace(data);
        setSilentRun(data === '' ? runId : null);
      },
      onEvent(event) {
        if (event.type !== 'job.output' || event.projectId !== projectId) return;
        if (event.job.kind !== kind || event.job.name !== name) return;
        if (event.runId !== shownRun) screen.replace('');
        shownRun = event.runId;
        screen.write(event.data);
        setSilentRun(null);
      },
      onFailure: (cause) => cause.code !== 'disconnected' && setFailure(cause),
    });
  }, [screen, projectId, kind, name, epoch, latestRun]);

  if (failure) return <LoadFailure failure={failure} onRetry={() => setFailure(undefined)} />;
  return (
    <div className="relative min-h-0 flex-1">
      <LazyTerminal
        label={t('jobs.terminal', { name })}
        wrap={wrap}
        onScreen={setScreen}
        onSelect={setSelection}
        onInput={hasProcess(job) ? (data) => void request('job.input', { projectId, kind, name, data }) : undefined}
      />
      {silentRun === latestRun && !hasProcess(job) && (
        <p className="absolute top-2 left-4 text-sm text-faint">{t('jobs.silent')}</p>
      )}
      {selection && (
        <FixParserButton
          job={job}
          selection={selection.text}
          variant="primary"
          className="absolute z-20 shadow-popup"
          style={{
            left: `clamp(8px, ${selection.x - 40}px, 100% - 180px)`,
            top: `clamp(8px, ${selection.y + 16}px, 100% - 40px)`,
          }}
        />
      )}
    </div>
  );
}
