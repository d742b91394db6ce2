import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import type { JudgedPath } from '../permissions/action.ts';
import { createPathJudge } from '../permissions/judge-path.ts';
import { decodeText, readText } from '../platform/text-file.ts';
import { loadText, locate, MAX_FILE_BYTES, MAX_OUTPUT_LENGTH, missing, nameOf, statIfPresent } from './files.ts';
import { ignoreTestUnder, isIgnoredOnTheWay } from './ignore-files.ts';
import { optional } from './parameters.ts';
import { PatternError, ripgrep } from './ripgrep.ts';
import { type Tool, type ToolContext, ToolError } from './tool.ts';

const MAX_MATCHES = 200;
const MAX_PATTERN_LENGTH = 2000;
const TIME_LIMIT_MS = 30_000;
const FORMAT = ['--null', '--with-filename', '--line-number', '--crlf', '--max-columns=400', '--max-columns-preview'];
/** Ripgrep would not stop at the project's root, so the ignore files above the folder are applied to its results. */
const SCOPE = [
  '--hidden',
  '--no-require-git',
  '--no-ignore-parent',
  '--no-ignore-global',
  '--glob=!.git',
  '--glob=!node_modules',
  '--sort=path',
  `--max-filesize=${MAX_FILE_BYTES}`,
  '.',
];
/** Byte pairs that UTF-8 never has. */
const NOT_UTF8 = '(?-u)[\\xC0-\\xFF]([^\\x80-\\xBF]|$)|(^|[\\x00-\\x7F])[\\x80-\\xBF]';

const input = z.object({ pattern: z.string(), path: optional(z.string()), glob: optional(z.string()) });

interface Search {
  target: JudgedPath;
  glob: string | undefined;
  /** The arguments that give the pattern. */
  query: string[];
  context: ToolContext;
}

export const searchFiles: Tool<z.infer<typeof input>> = {
  name: 'search_files',
  description:
    'Find lines by text or regex (case-sensitive; prefix (?i) to ignore case) in the project, or under path. glob picks files, as in "*.ts". Skips ignored files.',
  input,
  action: async ({ path: given = '.' }, context) => ({ kind: 'read', path: await locate(given, context) }),

  async run({ pattern, path: given = '.', glob }, context) {
    if (pattern === '') throw new ToolError('The pattern is empty. To see which files there are, use list_files.');
    if (/[\0\r\n]/.test(pattern)) throw new ToolError('The pattern must be one line of text.');
    if (Math.max(pattern.length, glob?.length ?? 0) > MAX_PATTERN_LENGTH) {
      throw new ToolError(`A pattern or glob can have at most ${MAX_PATTERN_LENGTH} characters.`);
    }
    const search = { target: await locate(given, context), glob, context };
    // `total(items)` is a valid regex that does not match itself, so both readings are searched.
    const literal = `--regexp=${pattern.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')}`;
    try {
      if (closesUnopenedGroup(pattern)) throw new PatternError();
      return { output: await collect({ ...search, query: [literal, `--regexp=${pattern}`] }) };
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      const found = await collect({ ...search, query: [literal] });
      return { output: `${found}\n[Searched as plain text: the pattern is not a valid one-line regex for ripgrep.]` };
    }
  },
};

/** Ripgrep puts brackets around a pattern, which would make a regex of `a) || (b`. */
function closesUnopenedGroup(pattern: string): boolean {
  let depth = 0;
  const brackets = pattern.replace(/\\.|\[[^\]]*\]/g, '').match(/[()]/g) ?? [];
  return brackets.some((bracket) => (bracket === '(' ? ++depth : --depth) < 0);
}

async function collect(search: Search): Promise<string> {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MS);
  const context = { ...search.context, signal: AbortSignal.any([search.context.signal, deadline]) };
  const lines = new Set<string>();
  const cut = (why: string): string => [...lines, `[Cut after ${why}. Narrow the pattern, path or glob.]`].join('\n');
  let length = 0;
  try {
    for await (const line of matches({ ...search, context })) {
      length += line.length + 1;
      if (lines.size === MAX_MATCHES || length > MAX_OUTPUT_LENGTH) return cut(`${lines.size} matches`);
      lines.add(line);
    }
  } catch (error) {
    if (deadline.aborted) return cut(`${TIME_LIMIT_MS / 1000} seconds`);
    throw error;
  }
  return [...lines].join('\n') || 'No matches. Ignored, binary, huge and protected files are not searched.';
}

async function* matches(search: Search): AsyncGenerator<string> {
  const { target, query, context } = search;
  const stats = await statIfPresent(target);
  if (!stats) throw missing(target);
  if (!stats.isDirectory()) {
    yield* matchesInText(nameOf(target), (await loadText(target))?.text ?? '', query, context);
    return;
  }
  const admit = await fileFilter(search);
  const run = { cwd: target.absolute, signal: context.signal };
  for await (const record of ripgrep({ ...run, args: [...FORMAT, ...query, ...SCOPE] }, '\n')) {
    const match = await parseMatch(record);
    const file = match && (await admit(match.file));
    if (file) yield `${nameOf(file)}:${match.line}`;
  }
  if (/^[\0-\x7f]*$/.test(query.join(''))) return;
  // Ripgrep looks for UTF-8 bytes, so files in older encodings are decoded and searched one by one.
  for await (const name of ripgrep({ ...run, args: ['-l', '--null', `--regexp=${NOT_UTF8}`, ...SCOPE] }, '\0')) {
    const file = await admit(name.toString());
    const text = file && (await readText(file.absolute).catch(() => undefined));
    if (file && text) yield* matchesInText(nameOf(file), text, query, context);
  }
}

async function* matchesInText(
  name: string,
  text: string,
  query: string[],
  { root, signal }: ToolContext,
): AsyncGenerator<string> {
  for await (const record of ripgrep({ args: [...FORMAT, ...query, '-'], cwd: root, signal, input: text }, '\n')) {
    const match = await parseMatch(record);
    if (match) yield `${name}:${match.line}`;
  }
}

/** A record is `FILE`, a NUL, and `NUMBER:TEXT`. */
async function parseMatch(record: Buffer): Promise<{ file: string; line: string } | undefined> {
  const split = record.indexOf(0);
  if (split < 0) return undefined;
  const bytes = record.subarray(split + 1);
  const line = isUtf8(bytes) ? bytes.toString() : (await decodeText(bytes))?.text;
  return line ? { file: record.toString('utf8', 0, split), line: line.trimEnd().replace(':', ': ') } : undefined;
}

/** The glob is applied here, since ripgrep lets its own globs override the ignore files. */
async function fileFilter({
  target,
  glob,
  context,
}: Search): Promise<(name: string) => Promise<JudgedPath | undefined>> {
  const judge = await createPathJudge(context.root);
  const isIgnored = await ignoreTestUnder(target, context.root);
  const excluding = glob?.startsWith('!') ?? false;
  const pattern = glob?.replace(/^!?(\.?\/)?/, '').replace(/\/$/, '/**') || '**';
  const isMatch = picomatch(pattern.includes('/') ? pattern : `**/${pattern}`, { dot: true });
  const admit = async (name: string): Promise<JudgedPath | undefined> => {
    const fromTarget = path.normalize(name).split(path.sep).join('/');
    const picked = isMatch(fromTarget) || isMatch(path.posix.join(target.relative ?? '', fromTarget));
    // A name with a newline in it arrives in pieces, and the last piece could pass for another file.
    if (picked === excluding || !/^\.[\\/]/.test(name)) return undefined;
    if (await isIgnoredOnTheWay(isIgnored, target.absolute, fromTarget, false)) return undefined;
    const file = await judge(name, target.absolute);
    return file.protected && !target.protected ? undefined : file;
  };
  let last: { name: string; file: Promise<JudgedPath | undefined> } | undefined;
  return (name) => {
    if (last?.name !== name) last = { name, file: admit(name) };
    return last.file;
  };
}
