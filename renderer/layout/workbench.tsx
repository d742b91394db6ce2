import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Group, type Layout, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { StatusBar } from '../features/autofix/status-bar.tsx';
import { ChatList } from '../features/chat/chat-list.tsx';
import { GitSection } from '../features/git/git-section.tsx';
import { BuildsSection } from '../features/jobs/builds-section.tsx';
import { JobSection } from '../features/jobs/job-section.tsx';
import { ProjectList } from '../features/projects/project-list.tsx';
import { useWords } from '../i18n/words.ts';
import { classes } from '../ui/classes.ts';
import { Drawer } from '../ui/dialog.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { Centre } from './centre.tsx';
import { changeSide, type Side, useLayout } from './layout-store.ts';
import { closeDrawer, useOverlays } from './overlays.ts';
import { isDocked, useSide } from './sides.ts';

const CONTENT: Record<Side, ReactNode> = {
  left: (
    <div className="flex h-full flex-col">
      <ErrorBoundary>
        <ProjectList />
      </ErrorBoundary>
      <ErrorBoundary>
        <ChatList />
      </ErrorBoundary>
    </div>
  ),
  right: (
    <div className="isolate h-full scroll-pt-9 overflow-y-auto">
      <ErrorBoundary>
        <BuildsSection />
      </ErrorBoundary>
      <ErrorBoundary>
        <JobSection kind="deploy" />
      </ErrorBoundary>
      <ErrorBoundary>
        <JobSection kind="script" />
      </ErrorBoundary>
      <ErrorBoundary>
        <GitSection />
      </ErrorBoundary>
    </div>
  ),
};

function SidePanel({ side }: { side: Side }): ReactNode {
  const { t } = useWords();
  const { inSight } = useSide(side);
  const panel = usePanelRef();
  const [firstSize] = useState(() => (inSight ? useLayout.getState().sides[side].width : 0));
  const wasInSight = useRef(inSight);

  useEffect(() => {
    if (wasInSight.current === inSight) return;
    wasInSight.current = inSight;
    // The group learns of a new window width a frame later than this does.
    const frame = requestAnimationFrame(() => {
      if (inSight) panel.current?.resize(useLayout.getState().sides[side].width);
      else panel.current?.collapse();
    });
    return () => cancelAnimationFrame(frame);
  }, [inSight, panel, side]);

  return (
    <Panel
      id={side}
      panelRef={panel}
      collapsible
      defaultSize={firstSize}
      minSize={side === 'left' ? 190 : 250}
      maxSize={480}
      groupResizeBehavior="preserve-pixel-size"
      className="bg-panel"
    >
      {inSight && (
        <aside aria-label={t(`common.side.${side}`)} className="h-full">
          {CONTENT[side]}
        </aside>
      )}
    </Panel>
  );
}

function Handle({ side }: { side: Side }): ReactNode {
  const { t } = useWords();
  const { inSight } = useSide(side);
  return (
    <Separator
      disabled={!inSight}
      aria-label={t(`common.side.${side}`)}
      className={classes(
        'bg-line outline-offset-0 data-[separator=active]:bg-accent data-[separator=hover]:bg-accent',
        inSight ? 'w-px' : 'invisible',
      )}
    />
  );
}

function SideDrawer({ side }: { side: Side }): ReactNode {
  const { t } = useWords();
  const { docked } = useSide(side);
  const open = useOverlays(({ drawer }) => drawer === side);
  return (
    <Drawer side={side} label={t(`common.side.${side}`)} open={open && !docked} onClose={closeDrawer}>
      {CONTENT[side]}
    </Drawer>
  );
}

function rememberWidths(percentages: Layout, { isUserInteraction }: { isUserInteraction: boolean }): void {
  if (!isUserInteraction) return;
  for (const side of ['left', 'right'] as const) {
    const width = Math.round(((percentages[side] ?? 0) / 100) * window.innerWidth);
    if (width > 0) changeSide(side, { width });
    else if (isDocked(side)) changeSide(side, { open: false });
  }
}

/** The window with a project open. */
export function Workbench(): ReactNode {
  return (
    <>
      <Group className="min-h-0 flex-1" onLayoutChanged={rememberWidths}>
        <SidePanel side="left" />
        <Handle side="left" />
        <Panel id="centre" minSize={300}>
          <ErrorBoundary>
            <Centre />
          </ErrorBoundary>
        </Panel>
        <Handle side="right" />
        <SidePanel side="right" />
      </Group>
      <ErrorBoundary>
        <StatusBar />
      </ErrorBoundary>
      <SideDrawer side="left" />
      <SideDrawer side="right" />
    </>
  );
}
