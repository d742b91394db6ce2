import path from 'node:path';
import { testRank } from '../cheats/languages.ts';

const TEST_MARK = /^test[_-]|[._-](test|spec)s?(?=\.\w+$)|(?<=[a-z])Tests?(?=\.\w+$)/;
const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__)(?=\/|$)/;

/** Where the file that a test is named after may be, the likeliest place first. */
export function placesOfTestedFile(testFile: string): string[] {
  if (testRank(testFile) === 0) return [];
  const { dir, base } = path.posix.parse(testFile);
  const name = base.replace(TEST_MARK, '');
  const folders = [dir, ...['', 'src', 'lib', 'main'].map((folder) => dir.replace(TEST_FOLDER, `$1${folder}`))];
  const places = folders.map((folder) => path.posix.join('.', folder, name));
  return [...new Set(places)].filter((place) => testRank(place) === 0);
}
