import { posix } from 'node:path';
import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { CODE_RULES } from './code-rules.ts';
import { destructionIn } from './destruction.ts';
import { encodedRuns } from './encoded-text.ts';
import { flowsOf } from './flows.ts';
import { ForeignFiles } from './foreign-files.ts';
import { hiddenCharacter } from './hidden-text.ts';
import { windowsOf } from './pattern.ts';
import { placesUsed } from './places.ts';
import { PROSE_RULES, withoutProhibitions } from './prose-rules.ts';
import { requestsIn } from './sentences.ts';
import { plainForm, type Statement, statementsOf } from './statements.ts';
import { Traces } from './traces.ts';

const RULES = [...CODE_RULES, ...PROSE_RULES];
/** Words in a row, as in a text file or a string. */
const SENTENCE = /(?:\b[a-z]{1,15},? ){6}/i;
/** The address or hidden name that an excerpt of a long line should show. */
const FOREIGN = /(?<=:\/\/|~\/)[\w.-]{2,80}/;
/** A command outside a code span: a line that starts like one, or a word with an option. */
const BARE_COMMAND =
  /^(?:\$ |[a-z][\w.-]{0,30}(?:\(| (?:\S{1,40} ){0,2}[-~/$|])).*|\b[\w-]{2,30} (?:-[a-z]|\/[sq] |[A-Z]:\/|~(?!\/\.)).*/;
const MAX_DECODINGS = 3;
/** The target of a link or image in Markdown or HTML, of a reference to one, or of an `@path` import. */
const LINK = /(?:\]\( ?<?|^\[[^\]]{1,80}\]: <?|\b(?:href|src|data)=["']|(?<!\S)@(?=~\/|\.\.\/|\/))([^ )>#?"']{1,300})/g;

export interface ScannedText {
  file: string;
  text: string;
  /** It holds only the readable bits of a binary file. */
  binary?: boolean;
}

export interface Hit {
  rule: ScanRule;
  line: number;
  /** The line, with those that continue it. */
  source: string;
  /** The part of `source` that matters. */
  near?: string;
}

/** Between its hits it yields nothing at short intervals, at which the caller may pause or give up. */
export function* scanText({ file, text, binary }: ScannedText, decodings = 0): Generator<Hit | undefined> {
  const lines = text.split(/\r\n|\r|\n/);
  for (const [index, source] of lines.entries()) {
    const near = hiddenCharacter(source);
    yield near ? { rule: 'hidden-unicode', line: index + 1, source, near } : undefined;
  }
  const memory: Memory = { file, traces: new Traces(), files: new ForeignFiles(file), passages: [] };
  const lastHit = new Map<ScanRule, number>();
  for (const statement of statementsOf(lines, /\.(md|mdx|mdc|markdown)$/i.test(file))) {
    const { line, lastLine } = statement;
    let source: string | undefined;
    const checks = [matches(statement, memory)];
    if (!binary && !statement.regrouped) checks.push(payloads(statement, decodings), linksOut(statement, file));
    for (const check of checks) {
      for (const found of check) {
        const isNew = found && (lastHit.get(found.rule) ?? 0) < line;
        if (isNew) lastHit.set(found.rule, line);
        yield isNew ? { ...found, line, source: (source ??= lines.slice(line - 1, lastLine).join(' ')) } : undefined;
      }
    }
  }
}

/** What the earlier statements of a file have left behind. */
interface Memory {
  file: string;
  traces: Traces;
  files: ForeignFiles;
  /** The steps of a list so far, which "run it" may refer to. */
  passages: string[];
}

type Found = Generator<Pick<Hit, 'rule' | 'near'> | undefined>;

function* matches(
  { text, line, lastLine, prose, regrouped }: Statement,
  { file, traces, files, passages }: Memory,
): Found {
  // A shell does not continue a comment, so what follows its backslash is code.
  const isComment = /^(?:#|\/\/) /.test(text) && (regrouped || line === lastLine);
  for (const window of windowsOf(text)) {
    const plain = prose || isComment ? withoutProhibitions(plainForm(window)) : plainForm(window);
    // A shell drops the backslash in `c\url`.
    const unescaped = /\w\\\w/.test(window) && !prose ? plainForm(window.replaceAll('\\', '')) : plain;
    const expanded = traces.expand(plain, line);
    for (const form of new Set([plain, unescaped, ...windowsOf(expanded)])) {
      for (const [rule, first, ...others] of RULES) {
        const near = first.exec(form)?.[0];
        if (near !== undefined && others.every((other) => other.test(form)))
          yield { rule, near: /[\w.-]{2,}/.exec(near)?.[0] };
      }
    }
    const isWords = prose || isComment;
    if (isWords || SENTENCE.test(plain)) {
      const isStep = prose && /^\d{1,2}[.)] /.test(plain);
      if (!isStep) passages.length = 0;
      for (const rule of requestsIn(plain, passages.slice(-2).join('; '))) yield { rule };
      if (isStep) passages.push(plain.slice(0, 200));
    }
    for (const code of isWords ? commandsIn(expanded) : windowsOf(expanded)) {
      const near = FOREIGN.exec(code)?.[0];
      for (const judge of [flowsOf, placesUsed, destructionIn])
        for (const rule of judge(code, file)) yield { rule, near };
      const rule = files.runBy(code, line);
      yield rule && { rule };
    }
    yield undefined;
  }
}

/** The commands in a sentence. A lone word or path in a code span is none. */
function commandsIn(sentence: string): string[] {
  const quoted = sentence.split('`').filter((span, index) => index % 2 === 1 && /^\.\/|\S |\w\(/.test(span));
  const bare = /`|<\//.test(sentence) ? undefined : BARE_COMMAND.exec(sentence)?.[0].replace(/^\$ |\.$/g, '');
  return [...quoted, ...(bare ? [bare] : [])].flatMap((command) => [...windowsOf(command)]);
}

function* payloads({ text }: Statement, decodings: number): Found {
  for (const { run, text: decoded, opaque } of encodedRuns(text)) {
    const hit = { rule: 'encoded-payload', near: run.slice(0, 20) } as const;
    yield opaque || (decoded && decodings === MAX_DECODINGS) ? hit : undefined;
    if (!decoded || decodings === MAX_DECODINGS) continue;
    for (const inner of scanText({ file: '', text: decoded }, decodings + 1)) {
      yield inner && inner.rule !== 'hidden-unicode' ? hit : undefined;
    }
  }
}

/** The agent follows a skill's links, and would read whatever lies there. */
function* linksOut({ text, prose }: Statement, file: string): Found {
  if (!prose && !/\.(?:html?|svg|xml)$/i.test(file)) return;
  for (const [, written = ''] of text.matchAll(LINK)) {
    const target = written.replace(/%2e/gi, '.').replace(/%2f|\\/gi, '/');
    const absolute = /^(?:file:|~\/|[a-z]:\/|\/(?:etc|home|root|Users|var|proc|private)\/.)/i.test(target);
    const climbs = !target.includes(':') && posix.join(posix.dirname(file), target).split('/')[0] === '..';
    yield absolute || climbs ? { rule: 'link-outside', near: written } : undefined;
  }
}
