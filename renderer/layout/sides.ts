import { useMinWidth } from '../ui/use-min-width.ts';
import { changeSide, type Side, useLayout } from './layout-store.ts';
import { useOverlays } from './overlays.ts';

/** In a narrower window the side is a drawer. The builds keep their column longest. */
const DOCKS_FROM: Record<Side, number> = { left: 1040, right: 780 };

export function useSide(side: Side): { docked: boolean; inSight: boolean } {
  const docked = useMinWidth(DOCKS_FROM[side]);
  const open = useLayout(({ sides }) => sides[side].open);
  return { docked, inSight: docked && open };
}

export function isDocked(side: Side): boolean {
  return window.innerWidth >= DOCKS_FROM[side];
}

export function toggleSide(side: Side): void {
  if (isDocked(side)) changeSide(side, { open: !useLayout.getState().sides[side].open });
  else useOverlays.setState(({ drawer }) => ({ drawer: drawer === side ? null : side }));
}
