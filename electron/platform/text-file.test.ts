import path from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { decodeText, readText } from './text-file.ts';

const source = (comment: string) => `// ${comment}\r\nint total = compute(items);\nreturn total;`;

test.each([
  ['utf-8', 'Привет 😀'],
  ['utf-16le', 'Привет 😀'],
  ['utf-16be', 'Привет 😀'],
  ['windows-1251', 'да'],
  ['windows-1251', 'ВНИМАНИЕ'],
  ['windows-1251', 'Ошибка: файл не найден'],
  ['koi8-r', 'Сумма заказа с учётом скидки'],
  ['cp866', 'Сумма заказа с учётом скидки'],
  ['gbk', '计算订单的总价'],
  ['shift_jis', '注文の合計を計算する'],
  ['euc-kr', '주문 합계를 계산합니다'],
  ['windows-1252', 'Größe ändern – café'],
])('reads %s from one short comment: %s', async (encoding, comment) => {
  expect(await decodeText(iconv.encode(source(comment), encoding))).toMatchObject({ encoding, text: source(comment) });
});

test.each(['utf-8', 'utf-16le', 'utf-16be'])('hides the mark of %s, and writes it again', async (encoding) => {
  const decoded = await decodeText(iconv.encode('один', encoding, { addBOM: true }));
  expect(decoded?.text).toBe('один');
  expect(decoded?.encode('два')).toEqual(iconv.encode('два', encoding, { addBOM: true }));
});

test('UTF-8 with a stray byte is still read as UTF-8, and keeps that byte', async () => {
  const withStray = (text: string) => Buffer.concat([Buffer.from(text), Buffer.of(0x20, 0xe9)]);
  const decoded = await decodeText(withStray('Привет, мир'));
  expect(decoded?.encode(decoded.text.replace('мир', 'свет'))).toEqual(withStray('Привет, свет'));
});

test('does not encode what the encoding lacks', async () => {
  expect((await decodeText(iconv.encode('Привет', 'windows-1251')))?.encode('你好')).toBeUndefined();
});

test.each([
  ['a PNG', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['zeros', Buffer.alloc(64)],
  ['small integers', Buffer.from(Uint16Array.of(1, 2, 3, 70, 80, 90).buffer)],
])('%s is binary', async (_, bytes) => {
  expect(await decodeText(bytes)).toBeUndefined();
});

test('any bytes that pass for text come back exactly', async () => {
  const mark = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  await fc.assert(
    fc.asyncProperty(mark, fc.array(fc.integer({ min: 0x20, max: 0xff }), { maxLength: 40 }), async (start, rest) => {
      const bytes = Buffer.from([...start, ...rest]);
      const decoded = await decodeText(bytes);
      expect(decoded?.encode(decoded.text)).toEqual(bytes);
    }),
    { numRuns: 500 },
  );
});

test('readText gives nothing for a folder or a large file, and rejects for a missing one', async () => {
  const root = temporaryProject({ 'a.txt': '\uFEFFone\r\n' });
  expect(await readText(path.join(root, 'a.txt'))).toBe('one\r\n');
  expect(await readText(path.join(root, 'a.txt'), 3)).toBeUndefined();
  expect(await readText(root)).toBeUndefined();
  await expect(readText(path.join(root, 'b.txt'))).rejects.toMatchObject({ code: 'ENOENT' });
});
