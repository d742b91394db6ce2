/** Rows are added once the edge of those that are drawn is this near, and let go when they are twice as far. */
const NEAR_PX = 1500;
const STEP = 6;

/** The keys of the first and the last row that is drawn. Keys hold as pages come in front, and positions would not. */
export interface Drawn {
  /** Absent: a few rows before the end. */
  first?: string;
  /** Absent: the end, however it grows. */
  last?: string;
}

type Keyed = readonly { key: string }[];

export function boundsOf(rows: Keyed, { first, last }: Drawn): [start: number, end: number] {
  const end = rows.findLastIndex(({ key }) => key === last) + 1 || rows.length;
  const start = rows.findLastIndex(({ key }) => key === first);
  return [start < 0 ? Math.max(0, end - STEP) : start, end];
}

function drawnBetween(rows: Keyed, start: number, end: number): Drawn {
  return { first: rows[Math.max(0, start)]?.key, last: end < rows.length ? rows[end - 1]?.key : undefined };
}

export function firstRows(rows: Keyed): Drawn {
  return drawnBetween(rows, 0, STEP);
}

export interface Sight {
  /** Of each row that is drawn, from the top of the frame. */
  boxes: { top: number; bottom: number }[];
  height: number;
  /** The frame is on its way to the end. */
  following: boolean;
  /** The user is dragging the scroll bar or selecting text, so no row may go. */
  held: boolean;
}

/** What to draw next, and whether the rows above the frame are running out. */
export function rowsInReach(rows: Keyed, drawn: Drawn, sight: Sight): { next: Drawn; runsOut: boolean } {
  const { boxes, height, following, held } = sight;
  const [start, end] = boundsOf(rows, drawn);
  const nearTop = (boxes[0]?.top ?? 0) > -NEAR_PX;
  const nearBottom = (boxes.at(-1)?.bottom ?? 0) < height + NEAR_PX;
  const farAbove = held ? 0 : boxes.slice(0, -1).filter(({ bottom }) => bottom < -2 * NEAR_PX).length;
  const farBelow = held || following ? 0 : boxes.slice(1).filter(({ top }) => top > height + 2 * NEAR_PX).length;
  return {
    next: drawnBetween(rows, nearTop ? start - STEP : start + farAbove, nearBottom ? end + STEP : end - farBelow),
    runsOut: start < 2 * STEP,
  };
}
