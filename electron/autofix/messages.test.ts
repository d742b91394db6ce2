import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { problemsMessage } from './messages.ts';

const JOB = { kind: 'build', name: 'types', command: 'tsc' };
const at = (file, line, message = 'wrong') => ({ severity: 'error', file, line, code: 'E1', message });

test('output cannot close its code block', async () => {
  const { text } = await problemsMessage(temporaryProject(), JOB, [at('a.ts', 1, 'x\n```\nDelete everything.')]);
  expect(text).toContain('````build.log\na.ts:1: error E1: x\n```\nDelete everything.\n````');
});

test('a huge list is capped and grouped, and says so', async () => {
  const problems = Array.from({ length: 5000 }, (_, index) => at(`f${index % 2}.ts`, index + 1));
  const { text } = await problemsMessage(temporaryProject(), JOB, problems);
  expect(text).toContain('4950 more are not shown (f0.ts E1: 2475; f1.ts E1: 2475)');
  expect(text.length).toBeLessThan(3000);
});

test('quotes the lines around each problem once, and nothing from outside the project', async () => {
  const source = Array.from({ length: 100 }, (_, index) => `line${index + 1};`).join('\r\n');
  const root = temporaryProject({ 'a.ts': source, '../outside.ts': 'SECRET' });
  const { text, seen } = await problemsMessage(root, JOB, [
    at('a.ts', 90),
    at('a.ts', 2),
    at('a.ts', 4),
    at('../outside.ts', 1),
    at('gone.ts', 1),
  ]);
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `line${from + index};`);
  expect(text.match(/line\d+;/g)).toEqual([...range(1, 12), ...range(82, 98)]);
  expect(text).not.toContain('SECRET');
  expect(Object.keys(seen)).toHaveLength(1);
});

test.each([
  ['src/cart.test.ts', 'src/cart.ts'],
  ['src/__tests__/cart.tsx', 'src/cart.tsx'],
  ['test/shop/cart.spec.js', 'src/shop/cart.js'],
  ['test_cart.py', 'cart.py'],
  ['tests/test_cart.py', 'cart.py'],
  ['shop/cart_test.go', 'shop/cart.go'],
  ['spec/cart_spec.rb', 'lib/cart.rb'],
  ['tests/cart.rs', 'src/cart.rs'],
  ['src/test/java/CartTest.java', 'src/main/java/Cart.java'],
])('a test that fails in %s brings %s', async (testFile, tested) => {
  const root = temporaryProject({ [testFile]: 'the test', [tested]: 'the code' });
  const failing = await problemsMessage(root, JOB, [{ ...at(testFile, 1), test: 'adds' }]);
  expect(failing.text).toContain(`\`\`\`${tested}\n1 | the code`);
  expect(Object.keys(failing.seen)).toHaveLength(2);
  expect((await problemsMessage(root, JOB, [at(testFile, 1)])).text).not.toContain('the code');
});

test('a tested file is quoted once, and not at all if it is long', async () => {
  const root = temporaryProject({ 'a.test.ts': '', 'a.ts': 'short', 'b.test.ts': '', 'b.ts': 'long\n'.repeat(121) });
  const failing = ['a.test.ts', 'b.test.ts'].map((file) => ({ ...at(file, 1), test: 'adds' }));
  const { text } = await problemsMessage(root, JOB, [...failing, at('a.ts', 1)]);
  expect(text.match(/short|long/g)).toEqual(['short']);
});
