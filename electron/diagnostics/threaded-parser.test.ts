import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { parseRules } from './rules.ts';
import { ThreadedParser } from './threaded-parser.ts';

test.each([10, 200_000])('finds the same problems around %i lines, by rules and matchers too', async (lines) => {
  const { rules } = await parseRules('warning: ^OOPS (?<message>.*)\nignore: TS1111', 'build.parser');
  const matchers = [{ severity: 'error', patterns: [{ regexp: '^@(\\S+) (.*)', file: 1, message: 2 }] }];
  const parser = new ThreadedParser({ root: '/app', rules, matchers });
  parser.write('OOPS первая\r\nsrc/a.ts(1,1): error TS1111: Ignored.\r\n');
  for (let line = 0; line < lines; line++) parser.write(`step ${line} is done\r\n`);
  parser.write('@b.q odd\r\nsrc/a.ts(2,1): error TS2304: Last.');
  const { diagnostics } = await parser.end(2);
  expect(diagnostics.map(({ message }) => message).sort()).toEqual(['Last.', 'odd', 'первая']);
});

test('finds the package that Gradle leaves out, when just one file has the name', async () => {
  const root = temporaryProject({
    'core/src/test/java/com/bank/FeeTest.java': '',
    'core/src/test/java/a/TwinTest.java': '',
    'core/src/test/java/b/TwinTest.java': '',
    'web/src/test/java/com/web/FeeTest.java': '',
  });
  const failure = (name: string): string => `${name} > runs FAILED\n    java.lang.Error at ${name}.java:4\n\n`;
  const parser = new ThreadedParser({ root });
  parser.write(`> Task :core:test\n\n${failure('FeeTest')}${failure('TwinTest')}`);
  parser.write(`> Task :gone:test\n\n${failure('LostTest')}`);
  expect((await parser.end(1)).diagnostics.map(({ file }) => file)).toEqual([
    'core/src/test/java/com/bank/FeeTest.java',
    'core/src/test/java/TwinTest.java',
    'gone/src/test/java/LostTest.java',
  ]);
});
