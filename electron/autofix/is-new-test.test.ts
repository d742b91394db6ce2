import { expect, test } from 'vitest';
import { isNewTest } from './is-new-test.ts';

const failing = (name, file = 't') => ({ severity: 'error', file, message: 'wrong', test: name });
const OLD = "test('adds', f);\ndef test_adds():\nfunc TestAdds(t) {\n";
const saved = (added) => [{ path: 't', before: OLD, after: OLD + added }];

test.each([
  ['cart > rounds (to cents)', "it('rounds (to cents)', f)"],
  ["isn't empty", "it('isn\\'t empty', f)"],
  ['TestCart > test_rounds[1.5-2]', '    def test_rounds(self, x):'],
  ['tests/test_cart.py::test_rounds', 'def test_rounds():'],
  ['TestRounds', 'func TestRounds(t *testing.T) {'],
  ['TestAdds > two_items', 't.Run("two items", f)'],
  ['tests::rounds', '#[test]\nfn rounds() {'],
  ['shop.CartTest.rounds', '@Test void rounds() {'],
  ['CartTest > rounds()', '@Test void rounds() {'],
])('%s is new after %j, wherever it failed', (name, added) => {
  expect(isNewTest(failing(name, 'src/cart'), saved(added))).toBe(true);
  expect(isNewTest(failing(name), saved('// nothing'))).toBe(false);
});

test('an old test is not new for being mentioned, or for moving', () => {
  expect(isNewTest(failing('adds'), saved("// adds\ntest('adds two', f);"))).toBe(false);
  const moved = [
    { path: 'old', before: OLD, after: '' },
    { path: 't', before: '', after: OLD },
  ];
  expect(isNewTest(failing('adds'), moved)).toBe(false);
});

test('a name that a new line of a test misses is the user’s, and other errors there are not', () => {
  const at = (line, message) => ({ severity: 'error', file: 't', line, message });
  const files = saved('rounds(1);');
  expect(isNewTest(at(4, "Cannot find name 'rounds'."), files)).toBe(true);
  expect(isNewTest(at(1, "Cannot find name 'f'."), files)).toBe(false);
  expect(isNewTest(at(4, 'Missing semicolon.'), files)).toBe(false);
});
