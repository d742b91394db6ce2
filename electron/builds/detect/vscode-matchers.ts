import type { ProblemMatcher, ProblemPattern } from '../../diagnostics/problem-matcher.ts';
import { compilePattern } from '../../diagnostics/safe-pattern.ts';
import { isRecord } from '../../platform/json.ts';
import type { Folder } from './folder.ts';
import { type Fields, listOf, textOf, textsOf } from './json-file.ts';
import { taskFolder } from './vscode-command.ts';

const GROUPS = ['file', 'location', 'line', 'column', 'severity', 'code', 'message'] as const;

function toPattern(fields: Fields, isOnly: boolean): ProblemPattern {
  const pattern: ProblemPattern = { regexp: textOf(fields.regexp) ?? '' };
  // The editor's defaults for a pattern that stands alone.
  const position = fields.location === undefined && fields.kind !== 'file' ? { line: 2, column: 3 } : {};
  const given: Fields = isOnly ? { file: 1, message: 0, ...position, ...fields } : fields;
  for (const key of GROUPS) {
    const group = given[key];
    if (typeof group === 'number' && Number.isSafeInteger(group) && group >= 0) pattern[key] = group;
  }
  return fields.loop === true ? { ...pattern, loop: true } : pattern;
}

/** Without the groups that its expression lacks. Undefined when RE2 cannot run it. */
function checked(pattern: ProblemPattern): ProblemPattern | undefined {
  try {
    const count = compilePattern(pattern.regexp).groupCount();
    for (const key of GROUPS) if ((pattern[key] ?? 0) > count) delete pattern[key];
    return pattern.regexp ? pattern : undefined;
  } catch {
    return undefined;
  }
}

/** A task's own matchers. Named ones, such as `$tsc`, are left to the built-in parsers. */
export function taskMatchers(folder: Folder, value: unknown): ProblemMatcher[] {
  const matchers: ProblemMatcher[] = [];
  for (const { pattern, severity, fileLocation } of listOf(value).filter(isRecord)) {
    const written = listOf(pattern).filter(isRecord);
    const results = written.map((fields) => checked(toPattern(fields, written.length === 1)));
    const patterns = results.filter((result) => result !== undefined);
    if (patterns.length === 0 || patterns.length < written.length) continue;
    const level = textOf(severity)?.toLowerCase();
    if (level === 'info' && patterns.every((one) => one.severity === undefined)) continue;
    const [, from] = textsOf(fileLocation);
    const base = from && taskFolder(folder, from);
    matchers.push({
      patterns,
      severity: level === 'warning' || level === 'info' ? 'warning' : 'error',
      ...(base && { base }),
    });
  }
  return matchers;
}
