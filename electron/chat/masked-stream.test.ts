import { expect, onTestFinished, test, vi } from 'vitest';
import { MaskedStream } from './mask-keys.ts';

test('a key is masked when its start comes as a short piece among other output', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let output = '';
  const mask = (text) => text.replaceAll('secret-0123456789', '[API key]');
  const stream = new MaskedStream(mask, (data) => (output += data));
  for (const piece of ['the key is ', 'sec', 'ret-0123456789 ']) stream.write(piece);
  expect(output).toBe('the key is [API key] ');
});
