import type { RE2JS } from 're2js';
import type { Severity } from '#shared/domain/diagnostics.ts';
import { type Failure, messageOf } from '#shared/domain/failure.ts';
import { compilePattern } from './safe-pattern.ts';

/** One line of a `.parser` file. */
export interface ParserRule {
  kind: Severity | 'ignore';
  source: string;
  pattern: RE2JS;
}

const KINDS = ['error', 'warning', 'ignore'] as const;
const GROUPS = ['file', 'line', 'column', 'code', 'message'];

function parseRule(text: string): ParserRule {
  const colon = text.indexOf(':');
  const kind = KINDS.find((name) => colon > 0 && name === text.slice(0, colon).trim().toLowerCase());
  if (kind === undefined) throw new Error('A rule starts with "error:", "warning:" or "ignore:".');
  const source = text.slice(colon + 1).trim();
  if (source === '') throw new Error('The pattern is missing.');
  const pattern = compilePattern(source);
  const unknown = Object.keys(pattern.namedGroups()).find((name) => !GROUPS.includes(name));
  if (unknown !== undefined) throw new Error(`The group "${unknown}" is not one of: ${GROUPS.join(', ')}.`);
  return { kind, source, pattern };
}

/** The rules of a `.parser` file, and a failure for each line that is not one. `file` only names it in failures. */
export async function parseRules(text: string, file: string): Promise<{ rules: ParserRule[]; failures: Failure[] }> {
  const rules: ParserRule[] = [];
  const failures: Failure[] = [];
  for (const [index, raw] of text.split(/\r\n|\n|\r/).entries()) {
    const line = raw.trim();
    if (line === '' || line.startsWith('#')) continue;
    try {
      rules.push(parseRule(line));
    } catch (error) {
      failures.push({ code: 'parserRule', params: { file, line: index + 1, detail: messageOf(error) } });
    }
  }
  return { rules, failures };
}
