import path from 'node:path';
import type { Grammar } from '../syntax/parse.ts';

export type Language = 'js' | 'python' | 'go' | 'rust' | 'java' | 'csharp' | 'c' | 'ruby' | 'php' | 'shell';

const LANGUAGES: [RegExp, Language, Grammar][] = [
  [/\.([cm]?ts|vue|svelte)$/, 'js', 'typescript'],
  [/\.([cm]?js|[jt]sx)$/, 'js', 'tsx'],
  [/\.pyi?$/, 'python', 'python'],
  [/\.go$/, 'go', 'go'],
  [/\.rs$/, 'rust', 'rust'],
  [/\.java$/, 'java', 'java'],
  [/\.cs$/, 'csharp', 'c-sharp'],
  [/\.([ch](pp|xx)?|cc|hh)$/, 'c', 'cpp'],
  [/\.(rb|rake)$|(^|\/)rakefile$/, 'ruby', 'ruby'],
  [/\.php$/, 'php', 'php'],
  [/\.((ba|z|k)?sh|bats)$/, 'shell', 'bash'],
];
const INTERPRETERS = { sh: '.sh', node: '.js', python: '.py', ruby: '.rb', php: '.php' };

/** A file with no extension is known by its `#!` line. */
export function languageOf(file: string, text = ''): { language: Language; grammar: Grammar } | undefined {
  const shebang = path.posix.extname(file) === '' ? /^#!.{0,200}/.exec(text)?.[0] : undefined;
  const [, extension = ''] = Object.entries(INTERPRETERS).find(([name]) => shebang?.match(`${name}[\\d.]*( |$)`)) ?? [];
  const row = LANGUAGES.find(([pattern]) => pattern.test(file.toLowerCase() + extension));
  return row && { language: row[1], grammar: row[2] };
}

const NAMED_AS_TEST =
  /[._-](test|spec|cy|unittest)s?\.\w+$|(^|\/)test_[^/]*$|(^|\/)tests?\.\w+$|(Tests?|IT|Spec)\.(java|cs|php|cpp)$|\/Test[A-Z]\w*\.java$|\.bats$|(^|\/)__tests__\//;
const NEAR_TESTS =
  /(^|\/)(tests?|specs?|e2e|[\w.]+\.Tests?)\/|(^|\/)(conftest\.py|(jest|vitest|test)[.-]setup\.\w+|setupTests\.\w+)$/;
const SET_ASIDE = /(^|\/)[._]?(disabled|skip(ped)?|ignored?|quarantined?|archived?|testdata|node_modules)\//;

/** How surely a test runner picks the file up: 2 by its name, 1 by its folder, 0 not at all. */
export function testRank(file: string): number {
  if (file.endsWith('.go') && !/(^|\/)[^_./][^/]*_test\.go$/.test(file)) return 0;
  if (NAMED_AS_TEST.test(file)) return SET_ASIDE.test(file) ? 1 : 2;
  return NEAR_TESTS.test(file) ? 1 : 0;
}

/** How compilers say that there is no such name. */
export const UNKNOWN_NAME: RegExp =
  /cannot (find|import)|does not (exist|contain)|has no (attribute|(exported )?member)|not (defined|declared|a member)|undefined(:| constant)|uninitialized constant|no variant|could not be found/i;

export function stemOf(file: string): string {
  return path.posix.basename(file).replace(/(?<=.)\..*/, '');
}
