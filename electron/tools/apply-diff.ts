import { z } from 'zod';
import { editTool } from './edit-tool.ts';
import { missing } from './files.ts';
import { offsetBeforeLf, toLf, usualLineEnd, withFinalNewlineOf, withLineEndsOf } from './line-ends.ts';
import { describeMatches, describeNoMatch } from './nearest-text.ts';
import { type Tool, ToolError } from './tool.ts';

const MAX_COUNTED_MATCHES = 100;

const edit = z.object({ search: z.string(), replace: z.string() });
const input = z.object({ path: z.string(), edits: z.array(edit) });
type Input = z.infer<typeof input>;

export const applyDiff: Tool<Input> = editTool<Input>({
  name: 'apply_diff',
  description:
    'Edit a file by replacing text. Each search must match exactly one place, whitespace included, without line numbers. Edits apply in order, all or none.',
  input,
  proposal: ({ edits }) => ({
    before: edits.map(({ search }) => `${search}\n`).join(''),
    after: edits.map(({ replace }) => `${replace}\n`).join(''),
  }),

  rewrite({ edits }, text, file) {
    if (text === undefined) throw missing(file, 'list_files shows the paths. To create it, use write_to_file.');
    if (edits.length === 0) throw new ToolError('edits is empty. Give at least one search and its replacement.');
    if (edits.every((one) => looksApplied(toLf(text), one))) {
      const nearest = describeNoMatch(toLf(text), normalise(edits[0]?.search ?? ''));
      throw new ToolError(
        `Nothing was written: the search has no match. ${nearest}\nThe file already has the replacement. If you have made this edit, go on to the next step, or call attempt_completion.`,
      );
    }
    return edits.reduce((current, { search, replace }, index) => {
      const subject = edits.length === 1 ? 'the search' : `the search of edit ${index + 1}`;
      return replaceOnce(current, normalise(search), normalise(replace), `Nothing was written: ${subject}`);
    }, text);
  },
});

function normalise(text: string): string {
  return toLf(text.replace(/^\uFEFF/, ''));
}

/** A replacement that is part of its own search, as in a deletion, is in the file either way. */
function looksApplied(plain: string, one: Input['edits'][number]): boolean {
  const [search, replace] = [normalise(one.search), normalise(one.replace)];
  if (search.includes(replace.trim()) || `${plain}\n`.includes(search)) return false;
  return findAll(plain, replace).length === 1;
}

function replaceOnce(text: string, search: string, replace: string, subject: string): string {
  if (search === '') throw new ToolError(`${subject} is empty. To insert, search for a line nearby and repeat it.`);
  const plain = toLf(text);
  const offsets = findAll(plain, search);
  // A model cannot see that the last line has no newline.
  if (offsets.length === 0 && search !== '\n' && `${plain}\n`.endsWith(search)) {
    offsets.push(plain.length + 1 - search.length);
  }
  const [offset] = offsets;
  if (offset === undefined) throw new ToolError(`${subject} has no match. ${describeNoMatch(plain, search)}`);
  if (offsets.length > 1) {
    const count = offsets.length < MAX_COUNTED_MATCHES ? offsets.length : 'many';
    throw new ToolError(
      `${subject} matches ${count} places. Add lines around it until it matches one:\n${describeMatches(plain, offsets)}`,
    );
  }

  const [start, end] = [offsetBeforeLf(text, offset), offsetBeforeLf(text, offset + search.length)];
  const replacement = withLineEndsOf(text.slice(start, end), replace, usualLineEnd(text));
  const result = text.slice(0, start) + replacement + text.slice(end);
  // A linter may demand a final newline, so an edit that changes nothing else is taken at its word.
  const onlyNewline = replace === `${search}\n` || search === `${replace}\n`;
  return onlyNewline ? result : withFinalNewlineOf(text, result);
}

/** Overlapping matches count too. */
function findAll(text: string, search: string): number[] {
  const offsets: number[] = [];
  for (
    let at = text.indexOf(search);
    at >= 0 && offsets.length < MAX_COUNTED_MATCHES;
    at = text.indexOf(search, at + 1)
  ) {
    offsets.push(at);
  }
  return offsets;
}
