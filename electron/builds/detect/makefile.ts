import { FailureError } from '#shared/domain/failure.ts';

export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  rules: Map<string, Rule>;
  /** What a bare `make` builds. It may be an unexpanded variable. */
  defaultGoal?: string;
}

/** A line counts once for each target of its rule, so a small file can stand for a vast one. */
const MOST_PARTS = 1_000_000;
const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.]+) *(?::{0,3}|[?+])= *(.*)/;
const RULE = /^([^:=#]+)::?(?![:=])([^;#]*)(?:;(.*))?/;

/** As much of a makefile as can be known without running make, which would run its `$(shell …)` calls. */
export function parseMakefile(file: string, text: string): Makefile {
  const rules = new Map<string, Rule>();
  const variables = new Map([['MAKE', 'make']]);
  const expand = (words: string): string =>
    words.replace(/\$[({](\w+)[)}]/g, (reference, name: string) => variables.get(name) ?? reference);
  const split = (words: string): string[] =>
    expand(words)
      .split(/[\s|]+/)
      .filter(Boolean);
  let firstGoal: string | undefined;
  let current: Rule[] = [];
  let defining = false;
  let parts = 0;
  const add = (list: keyof Rule, items: string[]): void => {
    parts += current.length * items.length;
    if (parts > MOST_PARTS) throw new FailureError('configTangled', { file });
    for (const rule of current) for (const item of items) rule[list].push(item);
  };
  const addCommand = (line: string): void => add('recipe', [expand(line).replace(/^[\s@+-]+/, '')]);

  for (const line of text.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/)) {
    if (/^ *(define|endef)\b/.test(line)) defining = line.trimStart().startsWith('define');
    if (defining) continue;
    if (line.startsWith('\t')) {
      addCommand(line);
      continue;
    }
    const [, variable, value = ''] = ASSIGNMENT.exec(line.trim()) ?? [];
    if (variable) variables.set(variable, expand(value.replace(/#.*/, '').trim()).slice(0, 1000));
    const [, targets, prerequisites = '', inline] = (!variable && RULE.exec(line)) || [];
    if (
      !targets ||
      prerequisites.includes('=') ||
      /^\s*(\$\((info|error|warning|eval|shell|if) |if|vpath )/.test(targets)
    )
      continue;
    current = split(targets).map((target) => {
      const rule = rules.get(target) ?? { prerequisites: [], recipe: [] };
      rules.set(target, rule);
      if (!/^\.[^/]*$|%/.test(target)) firstGoal ??= target;
      return rule;
    });
    add('prerequisites', split(prerequisites));
    if (inline) addCommand(inline);
  }
  return { rules, defaultGoal: variables.get('.DEFAULT_GOAL') ?? firstGoal };
}
