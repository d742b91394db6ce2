import type { Log } from '../family.ts';
import { type Place, type Problem, place } from '../problem.ts';

const FRAME = /^\s+at \S/;
const POSITION = /:(\d+):(\d+)\)?(?: \{|,)?$/;

export function isFrame(line: string): boolean {
  return FRAME.test(line) && (POSITION.test(line) || /(?:\)|<anonymous>)(?: \{|,)?$/.test(line));
}

/** The place in `name (file:1:2)` or `file:1:2`, which is a V8 stack frame less its "at". */
export function framePlace(frame: string): Place | undefined {
  const position = POSITION.exec(frame);
  if (!position) return undefined;
  const head = frame.slice(0, position.index);
  const file = position[0].includes(')') ? head.slice(head.indexOf(' (') + 2) : head.replace(/^async /, '');
  return file.startsWith('eval at ') ? undefined : place(file.replace(/\?[\w=&.-]*$/, ''), position[1], position[2]);
}

/** Returns a function that is given each frame, and places the problem at the first in the project's own files. */
export function placeByFrames(log: Log, problem: Problem): (frame: string) => void {
  let placed = false;
  return (frame) => {
    const where = placed ? undefined : framePlace(frame.trimStart().replace(/^at /, ''));
    if (where?.file === undefined || !log.isOwn(where.file)) return;
    Object.assign(problem, where);
    placed = true;
  };
}

/** `> 12 | code`, or the line of carets under it. */
export function isCodeFrame(line: string): boolean {
  return /^\s*(?:> *)?\d+ ?\|(?: |$)|^\s+\|[\s^]*$/.test(line);
}
