import { expect, test } from 'vitest';
import { findRevertedWork } from './reverted-work.ts';

const diff = (before, after, path = 'a.ts') => ({ path, text: { before, after } });
const OLD = 'start();\nlet price = 1;\n';
const WORK = 'start();\nlet cost = 1;\nfunction discount() {\n  return cost * rate;\n}\n';

test.each([
  ['puts the file back', [diff(WORK, OLD)], true],
  ['puts it back with other line ends', [diff(WORK, OLD.replaceAll('\n', '\r\n'))], true],
  ['comments the work out', [diff(WORK, `${OLD}// function discount() {\n//   return cost * rate;\n// }\n`)], true],
  ['mends a line of it', [diff(WORK, WORK.replace('rate', '0.1'))], false],
  ['adds what it lacked', [diff(WORK, `const rate = 1;\n${WORK}`)], false],
  ['writes it anew', [diff(WORK, 'start();\nconst cost = 1;\nconst discount = () =>\n  cost / 10;\n')], false],
  ['moves it to another file', [diff(WORK, 'start();\n'), diff('', WORK.replace('start();\n', ''), 'b.ts')], false],
  ['changes nothing', [], false],
])('a fix that %s', (_, fix, reverted) => {
  expect(findRevertedWork([diff(OLD, WORK)], fix)).toEqual(reverted ? [{ kind: 'workReverted', subject: 'a.ts' }] : []);
});

test('removing the one stray line of a turn is no revert, and undoing a one-line turn is', () => {
  const stray = `import x from 'x';\n${OLD}run();\n`;
  expect(findRevertedWork([diff(OLD, stray)], [diff(stray, `${OLD}run();\n`)])).toEqual([]);
  expect(findRevertedWork([diff('a = 1', 'a = 2')], [diff('a = 2', 'a = 1')])).toHaveLength(1);
});
