import { type Family, indentOf, just, type LineForm, type Reader } from '../family.ts';
import { append, type Problem } from '../problem.ts';
import { framePlace, placeByFrames } from './javascript-stack.ts';
import { nodeCrash } from './node-crash.ts';
import { crashOfFile, isTestFile, readCounts } from './node-test-shared.ts';

const SECONDARY = /^(?:subtestsFailed|cancelledByParent)$/;
const DEEPEST = 100;

function unescaped(text: string): string {
  return text.replace(/\\([\\#])/g, '$1');
}

function unquoted(value: string): string {
  return /^(['"`]).*\1$/.test(value) ? value.slice(1, -1).replaceAll('\\\\', '\\') : value;
}

/** The Test Anything Protocol, as `node --test` prints it into a pipe. */
export const tap: Family = (log) => {
  const suites: string[] = [];
  /** What a test file prints comes as comments, its crash among them. */
  const crashForms: LineForm[] = nodeCrash(log);
  let crashReader: Reader | undefined;
  let started = false;

  function readComment(text: string): void {
    if (crashReader?.(text)) return;
    const found = crashForms.values().flatMap((form) => {
      const match = form.pattern.exec(text);
      return match ? [form.read(match)] : [];
    });
    const result = found.next().value;
    crashReader = typeof result === 'function' ? result : undefined;
  }

  /** The YAML block under a result. */
  function readDetails(problem: Problem, indent: number): Reader {
    const onFrame = placeByFrames(log, problem);
    let key = '';
    return (line) => {
      if (line !== '' && indentOf(line) < indent + 2) return false;
      const [, name, text = ''] = /^(\w+):(?: (.*))?$/.exec(line.slice(indent + 2)) ?? [];
      key = name ?? (indentOf(line) === indent + 2 ? '' : key);
      const value = name === undefined ? line.slice(indent + 4) : unquoted(text);
      if (name !== undefined && /^[|>]-?$/.test(value)) return true;
      if (key === 'error' || key === 'message') append(problem, value);
      else if (key === 'stack' || key === 'at') onFrame(value);
      else if (key === 'location') Object.assign(problem, framePlace(value));
      else if (key === 'failureType' && SECONDARY.test(value)) problem.doubt = 'last-resort';
      return true;
    };
  }

  return [
    {
      pattern: /^TAP version \d+$/,
      read: just(() => {
        started = true;
        log.startTests();
      }),
    },
    {
      pattern: /^( *)# Subtest: (.*)/,
      read: just(([, spaces = '', name = '']) => {
        crashReader = undefined;
        suites.splice(Math.min(spaces.length / 4, DEEPEST), suites.length, unescaped(name));
      }),
    },
    {
      pattern: /^( *)not ok \d+ (?:- )?(.*)/,
      read([, spaces = '', text = '']) {
        const name = unescaped(text);
        const unreported: Problem = { severity: 'error', message: '' };
        if (/ # (?:TODO|SKIP)\b/i.test(text)) return readDetails(unreported, spaces.length);
        if (spaces === '' && isTestFile(name)) {
          crashOfFile(log, name);
          return readDetails(unreported, 0);
        }
        const test = [...suites.slice(0, spaces.length / 4), name].join(' > ');
        return readDetails(log.report({ ...unreported, test, doubt: 'unless-failed' }), spaces.length);
      },
    },
    {
      pattern: /^# tests \d+$/,
      read() {
        started = false;
        return readCounts(log);
      },
    },
    {
      pattern: /^#(?: (.*))?$/,
      read([, text = '']) {
        if (started) readComment(unescaped(text));
        return started;
      },
    },
  ];
};
