import type { Attempt } from '#shared/domain/autofix.ts';
import { type Diagnostic, formatDiagnostic } from '#shared/domain/diagnostics.ts';
import { type JobRef, PARSER_FILES } from '#shared/domain/jobs.ts';
import { describeCheat } from '#shared/i18n/describe.ts';
import { cutMiddle } from '../chat/cut-middle.ts';
import type { Message } from '../chat/message-queue.ts';
import { testRank } from '../cheats/languages.ts';
import { fenced } from '../platform/fenced.ts';
import type { Cause } from './causes.ts';
import { readExcerpts } from './excerpts.ts';

const MAX_PROBLEMS = 50;
const MAX_PROBLEM_LENGTH = 3200;
const MAX_LOG_LENGTH = 24_000;
const MAX_GROUPS = 20;
const MAX_SELECTION_LENGTH = 8000;
const MAX_CAUSE_LENGTH = 6000;
const GIVE_UP = 'If it cannot be fixed, call attempt_completion with blocked: true and the reason.';

function summaryOf(rest: readonly Diagnostic[]): string {
  const groups = [...Map.groupBy(rest, ({ file, code }) => [file, code].filter(Boolean).join(' ') || 'other')];
  const largest = groups.sort((a, b) => b[1].length - a[1].length).slice(0, MAX_GROUPS);
  const list = largest.map(([name, { length }]) => `${name}: ${length}`).join('; ');
  return `The list is capped: ${rest.length} more are not shown (${list}${groups.length > MAX_GROUPS ? '; …' : ''}).`;
}

/** As many problems as a message has room for, one an item. */
export function logOf(problems: readonly Diagnostic[]): string[] {
  const lines: string[] = [];
  let room = MAX_LOG_LENGTH;
  for (const problem of problems.slice(0, MAX_PROBLEMS)) {
    const line = cutMiddle(formatDiagnostic(problem), MAX_PROBLEM_LENGTH);
    room -= line.length;
    if (room < 0) break;
    lines.push(line);
  }
  return lines;
}

/** The feed shows `text`, which is the same in any language. What the model is to do with it goes in `attached`. */
async function withProblems(
  root: string,
  instruct: (quotedFiles: readonly string[]) => string,
  problems: readonly Diagnostic[],
  background: readonly string[] = [],
): Promise<Message> {
  const lines = logOf(problems);
  const { files, seen } = await readExcerpts(root, problems.slice(0, lines.length));
  const parts = [
    ...(lines.length > 0 ? [fenced('build.log', lines.join('\n'))] : []),
    ...(lines.length < problems.length ? [summaryOf(problems.slice(lines.length))] : []),
    ...files.map(({ path, text }) => fenced(path.replace(/[`\n]/g, ''), text)),
    ...background,
  ];
  const instruction = instruct(files.map(({ path }) => path));
  return parts.length > 0 ? { text: parts.join('\n\n'), attached: instruction, seen } : { text: instruction };
}

/** What autofix opens a task with, and what "Send" posts. */
export function problemsMessage(
  root: string,
  job: JobRef & { command: string },
  problems: readonly Diagnostic[],
  cause?: Cause,
): Promise<Message> {
  const subject = `The ${job.kind} "${job.name}" (${job.command})`;
  const request = problems.some(({ severity }) => severity === 'error')
    ? `${subject} fails, with the output above. Fix the cause.`
    : `${subject} has the warnings above. Fix them: do not ignore or suppress them.`;
  const rerun = job.kind === 'build' ? ' The builds run again by themselves to check your work.' : '';
  const keep = cause
    ? ' The problems came after the work on the request quoted above. Keep that work: do not revert it.'
    : '';
  const background = Object.entries({ 'request.md': cause?.request, 'plan.md': cause?.plan }).flatMap(([name, text]) =>
    text ? fenced(name, cutMiddle(text, MAX_CAUSE_LENGTH)) : [],
  );
  return withProblems(root, () => `${request}${keep}${rerun} ${GIVE_UP}`, problems, background);
}

/** The same for a prompt build. */
export function findingsMessage(root: string, prompt: string, findings: readonly Diagnostic[]): Promise<Message> {
  const request = 'A review that followed prompt.md made these findings. Check each, and fix those that are right.';
  return withProblems(root, () => `${request} The builds must still pass. ${GIVE_UP}`, findings, [
    fenced('prompt.md', cutMiddle(prompt, MAX_CAUSE_LENGTH)),
  ]);
}

function reactionTo(attempts: readonly Attempt[]): string {
  const last = attempts.at(-1);
  if (!last) return '';
  if (last.verdict === 'suspect') {
    const reasons = last.cheats.map((cheat) => `- ${describeCheat(cheat, 'en')}`).join('\n');
    return `Your change silenced the check, so it was undone. Fix the cause itself.\n\n${reasons}`;
  }
  if (last.verdict === 'regressed') {
    const builds = [...new Set(last.added.map(({ build }) => `"${build}"`))].join(', ');
    return `Your change broke something in ${builds}. It is still in the files: repair it or take it back.`;
  }
  const paths = last.changes.files.map(({ path }) => path);
  if (last.verdict === 'progress' && paths.length > 0) {
    return last.added.length > 0
      ? 'Some problems are gone, but you added others. These are left.'
      : 'These problems are left.';
  }
  const tried = paths.length > 0 ? `You changed ${paths.slice(0, MAX_GROUPS).join(', ')}` : 'You changed no file';
  const advice = attempts.at(-2)?.verdict === 'unchanged' ? ' That is twice in a row: take a different approach.' : '';
  return `${tried}, and the problems are the same.${advice}`;
}

/** Small models describe a problem, or claim to have fixed it, until they are told which tool to use on which file. */
function howToEdit(quoted: readonly string[]): string {
  const file = quoted.find((path) => testRank(path) === 0);
  return `Fix the cause in ${file ?? 'the source'} with apply_diff: search for the wrong code, and replace it with the right code.`;
}

/** Tells the next attempt what the builds said of the last. An external agent has tools of its own. */
export function feedbackMessage(
  root: string,
  attempts: readonly Attempt[],
  problems: readonly Diagnostic[],
  isAgent: boolean,
): Promise<Message> {
  const reaction = reactionTo(attempts);
  const needsHelp = !isAgent && attempts.at(-1)?.changes.files.length === 0;
  return withProblems(root, (quoted) => (needsHelp ? `${reaction} ${howToEdit(quoted)}` : reaction), problems);
}

export function fixParserMessage({ kind, name }: JobRef, selection: string): Message {
  const request = [
    `Greenloop misreads this output of the ${kind} "${name}". Add a rule for it to ${PARSER_FILES[kind]}, and keep the rules that are there.`,
    'One rule a line: `error: REGEX`, `warning: REGEX` or `ignore: REGEX`; `#` starts a comment line.',
    'A rule is matched against one line of output without its colours, by RE2 (no lookaround, no backreferences).',
    'Named groups, all optional: `(?<file>…)`, `line`, `column`, `code`, `message`. Match the format, not just this example.',
  ];
  return { text: `${request.join(' ')}\n\n${fenced(`${kind}.log`, cutMiddle(selection, MAX_SELECTION_LENGTH))}` };
}
