export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  rules: Map<string, Rule>;
  /** What a bare `make` builds. It may be an unexpanded variable. */
  defaultGoal?: string;
}

const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.]+) *(?::{0,3}|[?+])= *(.*)/;
const RULE = /^([^:=#]+)::?(?![:=])([^;#]*)(?:;(.*))?/;

/** As much of a makefile as can be known without running make, which would run its `$(shell …)` calls. */
export function parseMakefile(text: string): Makefile {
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

  for (const line of text.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/)) {
    if (/^ *(define|endef)\b/.test(line)) defining = line.trimStart().startsWith('define');
    if (defining) continue;
    if (line.startsWith('\t')) {
      for (const rule of current) rule.recipe.push(expand(line).replace(/^[\s@+-]+/, ''));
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
      rule.prerequisites.push(...split(prerequisites));
      if (inline) rule.recipe.push(expand(inline).replace(/^[\s@+-]+/, ''));
      if (!/^\.[^/]*$|%/.test(target)) firstGoal ??= target;
      return rule;
    });
  }
  return { rules, defaultGoal: variables.get('.DEFAULT_GOAL') ?? firstGoal };
}
