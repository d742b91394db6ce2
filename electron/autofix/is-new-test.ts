import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { UNKNOWN_NAME } from '../cheats/languages.ts';

/** A test file as it was when its tests were last all run, and as the user has saved it since. Empty: absent. */
export interface SavedTestFile {
  path: string;
  before: string;
  after: string;
}

/** Runners add the file, the class, a subtest or parameters to the name that is in the source. */
function titlesOf(test: string): string[] {
  const parts = test.split(/ > |::| › /);
  const last = parts.at(-1) ?? test;
  const bare = last.replace(/[[(].*$/, '').trim();
  const inGo = /^(?:Test|Example|Fuzz)\w*/.exec(test)?.[0];
  const words = /\s/.test(bare) ? [] : [bare.split(/[./#]/).at(-1)];
  // Go prints a subtest's spaces as underscores.
  const subtest = inGo && last.split('/').at(-1)?.replaceAll('_', ' ');
  return [last, bare, ...words, inGo, subtest].filter((title): title is string => Boolean(title));
}

/** Where the title is a whole string, or the name of a function that is being declared. */
function declarations(title: string, text: string): number {
  const literal = title.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = new RegExp(`(["'\`])${literal}\\1|\\b(?:def|fn|func|function|fun|void|Task) +${literal}\\b`, 'g');
  return text.replace(/\\(?=["'`])/g, '').match(pattern)?.length ?? 0;
}

function isOnANewLine({ line }: Diagnostic, { before, after }: SavedTestFile): boolean {
  const text = line === undefined ? undefined : after.split('\n')[line - 1]?.trim();
  return text === undefined || !before.split('\n').some((old) => old.trim() === text);
}

/** Whether this error comes of a test that these saves added. A test that only moved to another file is not new. */
export function isNewTest(problem: Diagnostic, files: readonly SavedTestFile[]): boolean {
  const own = files.find(({ path }) => path === problem.file);
  if (problem.test === undefined || problem.fatal) {
    // A test that is written first often cannot even load: what it calls is not there yet.
    const missing =
      UNKNOWN_NAME.test(problem.message) || /not provide an export|no module named/i.test(problem.message);
    return own !== undefined && missing && isOnANewLine(problem, own);
  }
  const titles = titlesOf(problem.test);
  const count = (title: string, side: 'before' | 'after'): number =>
    files.reduce((sum, file) => sum + declarations(title, file[side]), 0);
  if (titles.some((title) => count(title, 'after') > count(title, 'before'))) return true;
  // A title that is made at run time is nowhere in the source.
  return own !== undefined && titles.every((title) => count(title, 'after') === 0) && own.before === '';
}
