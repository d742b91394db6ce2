import { FastForward, FileCode, SlidersHorizontal, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { useLayout } from '../../layout/layout-store.ts';
import { Section, SectionNote } from '../../layout/section.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { NeedsYouNote } from '../autofix/needs-you.tsx';
import { openFile } from '../editor/open-file.ts';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { JobRow } from './job-row.tsx';
import { buildsOf, openResult } from './job-state.tsx';

const CONFIG_FILE = '.greenloop/build.yml';

function ConfigFailure({ failure }: { failure: Failure }): ReactNode {
  const words = useWords();
  const projectId = useProjectId();
  const file = failure.params?.file;
  const line = Number(failure.params?.line) || undefined;
  return (
    <Callout role="alert" tone="warn" icon={TriangleAlert} text={words.failure(failure)}>
      {typeof file === 'string' && (
        <Button size="sm" icon={FileCode} onClick={() => openFile(projectId, { path: file, line })}>
          {line ? words.t('jobs.goToLine', { line }) : words.t('editor.openFile')}
        </Button>
      )}
    </Callout>
  );
}

function PromptFailure({ failure }: { failure: Failure }): ReactNode {
  return <p className="mb-1 pr-2 pl-7.5 text-sm text-muted wrap-anywhere">{useWords().failure(failure)}</p>;
}

/** Up to this many rows, a red one is in sight without scrolling. */
const ROWS_IN_SIGHT = 10;

/** Leads to the first failed build when its row may be out of sight. */
function FailingCount(): ReactNode {
  const { t } = useWords();
  const project = useProject();
  const folded = useLayout(({ foldedSections }) => foldedSections.build);
  const builds = buildsOf(project);
  const failed = builds.filter(({ state }) => state === 'failed');
  const [first] = failed;
  if (!first || (!folded && builds.length <= ROWS_IN_SIGHT)) return null;
  return (
    <button
      type="button"
      onClick={() => openResult(project.id, first, 'error')}
      className="h-6 rounded-md px-1.5 text-sm font-medium text-bad tabular-nums hover:bg-hover"
    >
      {t('jobs.failing', { number: failed.length })}
    </button>
  );
}

export function BuildsSection(): ReactNode {
  const { t } = useWords();
  const project = useProject();
  const {
    id: projectId,
    config,
    trust,
    autofix: { status },
  } = project;
  const builds = buildsOf(project);
  const notes = status.kind === 'needsYou' ? status.builds : [];
  // An undo that waits belongs to a chat, which need not be about a build.
  const loose = notes.filter((note) => !builds.some(({ name }) => name === note.build));
  const detected = config.source === 'detected';
  // The watcher and the configuration both report a folder that is gone.
  const failures = new Map(config.failures.map((failure) => [JSON.stringify(failure), failure]));

  async function customize(): Promise<void> {
    const written = await request('project.customize', { projectId });
    if (written) await openFile(projectId, { path: CONFIG_FILE });
  }

  return (
    <Section
      id="build"
      title={t('jobs.section.build')}
      aside={
        <div className="flex gap-0.5 pr-1">
          <FailingCount />
          {!detected && (
            <IconButton
              icon={FileCode}
              label={t('jobs.openConfig')}
              onClick={() => openFile(projectId, { path: CONFIG_FILE })}
            />
          )}
          {builds.length > 0 && (
            <IconButton
              icon={FastForward}
              label={t('jobs.runAll')}
              disabled={!trust.trusted}
              onClick={() => void request('builds.runAll', { projectId })}
            />
          )}
        </div>
      }
    >
      {[...failures].map(([key, failure]) => (
        <ConfigFailure key={key} failure={failure} />
      ))}
      {loose.map((note) => (
        <NeedsYouNote key={note.chatId ?? note.build} note={note} />
      ))}
      {builds.length === 0 && config.failures.length === 0 && (
        <SectionNote>{t(detected ? 'jobs.none.detected' : 'jobs.none.build')}</SectionNote>
      )}
      <ul className="empty:hidden">
        {builds.map((build) => {
          const failure = build.prompt?.failure;
          const note = notes.find((candidate) => candidate.build === build.name);
          return (
            <JobRow key={build.name} job={build}>
              {note && <NeedsYouNote note={note} />}
              {!note && failure && failure.code !== 'taskStopped' && <PromptFailure failure={failure} />}
            </JobRow>
          );
        })}
      </ul>
      {detected && config.failures.length === 0 && (
        <div className="flex items-center justify-between gap-2 pl-2 text-sm text-faint">
          <span className="truncate empty:hidden">{builds.length > 0 && t('jobs.detected')}</span>
          <Button
            size="sm"
            variant={builds.length > 0 ? 'ghost' : 'secondary'}
            icon={SlidersHorizontal}
            title={t('jobs.customizeHint')}
            onClick={customize}
          >
            {t('jobs.customize')}
          </Button>
        </div>
      )}
    </Section>
  );
}
