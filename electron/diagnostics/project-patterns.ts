import type { RE2JS } from 're2js';
import type { Severity } from '#shared/domain/diagnostics.ts';
import { type Problem, place } from './problem.ts';
import type { ProblemMatcher, ProblemPattern } from './problem-matcher.ts';
import type { ParserRule } from './rules.ts';
import { compilePattern } from './safe-pattern.ts';

const FIELDS = ['file', 'location', 'line', 'column', 'severity', 'code', 'message'] as const;
type Fields = Partial<Record<(typeof FIELDS)[number], string>>;

interface Step {
  pattern: ProblemPattern;
  regexp: RE2JS;
}

export interface CompiledMatcher {
  matcher: ProblemMatcher;
  steps: Step[];
}

interface Found {
  problem: Problem;
  base?: string;
}

/** A matcher that RE2 cannot run is left out: the built-in parsers and the exit code still judge the build. */
export function compileMatchers(matchers: ProblemMatcher[]): CompiledMatcher[] {
  return matchers.flatMap((matcher) => {
    try {
      return {
        matcher,
        steps: matcher.patterns.map((pattern) => ({ pattern, regexp: compilePattern(pattern.regexp) })),
      };
    } catch {
      return [];
    }
  });
}

function toProblem(fields: Fields, severity: Severity, text: string): Problem {
  const [line = fields.line, column = fields.column] = fields.location?.split(',') ?? [];
  return { severity, ...place(fields.file, line, column), code: fields.code, message: fields.message ?? text.trim() };
}

function matchRule({ pattern }: ParserRule, text: string): Fields | undefined {
  if (!pattern.test(text)) return undefined;
  const match = pattern.matcher(text);
  match.find();
  return Object.fromEntries(
    Object.keys(pattern.namedGroups()).map((name) => [name, match.group(name)?.trim() || undefined]),
  );
}

function matchStep({ pattern, regexp }: Step, text: string): Fields | undefined {
  if (!regexp.test(text)) return undefined;
  const match = regexp.matcher(text);
  match.find();
  const fields: Fields = {};
  for (const name of FIELDS) {
    const group = pattern[name];
    const value =
      group === undefined || group < 0 || group > regexp.groupCount() ? undefined : match.group(group)?.trim();
    if (value) fields[name] = value;
  }
  return fields;
}

/** Follows one matcher through consecutive lines. */
function follow({ matcher, steps }: CompiledMatcher): (text: string) => Found | undefined {
  let index = 0;
  let gathered: Fields = {};
  const next = (text: string): Found | undefined => {
    const step = steps[index];
    const fields = step && matchStep(step, text);
    if (!step || !fields) {
      if (index === 0) return undefined;
      index = 0;
      return next(text);
    }
    const all = { ...(index > 0 && gathered), ...fields };
    if (index < steps.length - 1) {
      gathered = all;
      index++;
      return undefined;
    }
    if (!step.pattern.loop) index = 0;
    const word = all.severity ?? '';
    if (/^(?:i|info|information|note|hint)$/i.test(word)) return undefined;
    const severity = /^(?:e|fatal)/i.test(word) ? 'error' : /^w/i.test(word) ? 'warning' : matcher.severity;
    return { problem: toProblem(all, severity, text), base: matcher.base };
  };
  return next;
}

export function isIgnored(rules: ParserRule[], text: string): boolean {
  return rules.some(({ kind, pattern }) => kind === 'ignore' && pattern.test(text));
}

/** The project's own rules and problem matchers, over one output. */
export class ProjectPatterns {
  readonly #rules: ParserRule[];
  readonly #matchers: ((text: string) => Found | undefined)[];

  constructor(rules: ParserRule[], matchers: CompiledMatcher[]) {
    this.#rules = rules;
    this.#matchers = matchers.map(follow);
  }

  /** An `ignore` rule wins wherever it stands; then the first rule that matches; then the first matcher. */
  match(text: string): Found | 'ignored' | undefined {
    const matched = this.#matchers.map((next) => next(text)).find(Boolean);
    if (text === '') return matched;
    if (isIgnored(this.#rules, text)) return 'ignored';
    for (const rule of this.#rules) {
      if (rule.kind === 'ignore') continue;
      const fields = matchRule(rule, text);
      if (fields) return { problem: toProblem(fields, rule.kind, text) };
    }
    return matched;
  }
}
