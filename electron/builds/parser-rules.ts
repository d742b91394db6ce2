import path from 'node:path';
import { type Failure, messageOf } from '#shared/domain/failure.ts';
import { type JobKind, PARSER_FILES } from '#shared/domain/jobs.ts';
import { type ParserRule, parseRules } from '../diagnostics/rules.ts';
import { isMissing } from '../platform/paths.ts';
import { readText } from '../platform/text-file.ts';

const MAX_BYTES = 256 * 1024;

export interface ParserRules {
  rules: ParserRule[];
  failures: Failure[];
}

export async function loadParserRules(root: string, kind: JobKind): Promise<ParserRules> {
  const file = PARSER_FILES[kind];
  try {
    const text = await readText(path.join(root, file), MAX_BYTES);
    if (text !== undefined) return await parseRules(text, file);
    return { rules: [], failures: [{ code: 'fileNotText', params: { path: file } }] };
  } catch (error) {
    const failure: Failure = { code: 'fileUnreadable', params: { path: file, detail: messageOf(error) } };
    return { rules: [], failures: isMissing(error) ? [] : [failure] };
  }
}
