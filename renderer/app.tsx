import { Tooltip } from '@base-ui/react/tooltip';
import type { ReactNode } from 'react';
import { ConnectionBanner, ConnectionScreen } from './connection/connection-screen.tsx';
import { useEngine, useSnapshot } from './connection/engine.ts';
import { AutofixQuestions } from './features/autofix/autofix-switch.tsx';
import { CommandPalette } from './features/palette/command-palette.tsx';
import { DropZone } from './features/projects/drop-zone.tsx';
import { FolderDialog } from './features/projects/folder-dialog.tsx';
import { ProjectProvider } from './features/projects/project-context.tsx';
import { Welcome } from './features/projects/welcome.tsx';
import { SettingsDialog } from './features/settings/settings-dialog.tsx';
import { useLayout } from './layout/layout-store.ts';
import { useTabs } from './layout/navigation.ts';
import { useOverlays } from './layout/overlays.ts';
import { useShortcuts } from './layout/shortcuts.ts';
import { useSide } from './layout/sides.ts';
import { frontTab, isChatTab } from './layout/tabs.ts';
import { Workbench } from './layout/workbench.tsx';
import { ErrorBoundary } from './ui/error-boundary.tsx';
import { Toasts } from './ui/toasts.tsx';

function Connected(): ReactNode {
  const wantedId = useLayout((layout) => layout.projectId);
  const project = useSnapshot(({ projects }) => projects.find(({ id }) => id === wantedId) ?? projects.at(-1));
  const { settings, folderDialog, palette, autofixQuestionsFor } = useOverlays();
  useShortcuts(project);
  return (
    <div className="flex h-full flex-col">
      <title>{project ? `${project.name} – Greenloop` : 'Greenloop'}</title>
      <ConnectionBanner />
      {project ? (
        <ProjectProvider key={project.id} project={project}>
          <Workbench />
        </ProjectProvider>
      ) : (
        <Welcome />
      )}
      {settings && (
        <ErrorBoundary>
          <SettingsDialog page={settings} project={project} />
        </ErrorBoundary>
      )}
      {project && project.id === autofixQuestionsFor && (
        <ErrorBoundary>
          <AutofixQuestions project={project} />
        </ErrorBoundary>
      )}
      {folderDialog && (
        <ErrorBoundary>
          <FolderDialog />
        </ErrorBoundary>
      )}
      {palette && (
        <ErrorBoundary>
          <CommandPalette project={project} />
        </ErrorBoundary>
      )}
      <DropZone />
    </div>
  );
}

export function App(): ReactNode {
  const connected = useEngine(({ snapshot, link }) => snapshot !== null && link !== 'refused');
  const hasProject = useEngine(({ snapshot }) => Boolean(snapshot?.projects.length));
  const right = useSide('right');
  const front = frontTab(useTabs(useLayout(({ projectId }) => projectId ?? '')));
  return (
    <Tooltip.Provider delay={500}>
      <ErrorBoundary>
        {connected ? (
          <Connected />
        ) : (
          <main className="h-full">
            <ConnectionScreen />
          </main>
        )}
      </ErrorBoundary>
      <Toasts overChat={hasProject && !right.inSight && isChatTab(front)} />
    </Tooltip.Provider>
  );
}
