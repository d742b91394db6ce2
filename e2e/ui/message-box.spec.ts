import { expect, type JSHandle, type Page } from '@playwright/test';
import { call } from '#e2e/support/replies.ts';
import { MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/fixtures.ts';

/** PNG files of noise, which does not compress. */
function imageFiles(page: Page, sides: Record<string, number>): Promise<JSHandle<DataTransfer>> {
  return page.evaluateHandle(async (given) => {
    const transfer = new DataTransfer();
    for (const [name, side] of Object.entries(given)) {
      const pixels = new ImageData(side, side);
      let noise = side;
      pixels.data.set(pixels.data.map(() => (noise = (noise * 48_271) % 0x7fffffff) & 255));
      const canvas = new OffscreenCanvas(side, side);
      canvas.getContext('2d')?.putImageData(pixels, 0, 0);
      transfer.items.add(new File([await canvas.convertToBlob()], name, { type: 'image/png' }));
    }
    return transfer;
  }, sides);
}

test('files are mentioned by keyboard, and text is copied and brought back', async ({ start, shop, model }) => {
  shop.write({ 'мои заметки.md': 'Tax is twenty.\n', 'src/cart-rules.ts': 'export {};\n' });
  const reply = 'Like **this**:\n\n```ts\nconst tax = 20;\n```\n\nAnd no more.';
  const held = Promise.withResolvers<void>();
  model.push({ text: reply, hold: held.promise }, { text: 'Noted.' });
  const app = await start();
  await app.trust();
  const options = app.page.getByRole('listbox', { name: 'Files to mention' }).getByRole('option');

  await app.messageBox.pressSequentially('Compare @cart.ts');
  await expect(options).toHaveCount(2);
  await expect(options.first()).toHaveAccessibleName('cart.ts src');
  await expectAccessible(app.page, 'main');
  await app.messageBox.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await app.messageBox.press('ArrowDown');
  await expect(options.nth(1)).toHaveAttribute('aria-selected', 'true');
  await app.messageBox.press('ArrowUp');
  await app.messageBox.press('Tab');
  await app.messageBox.pressSequentially('with @заме');
  await expect(options).toHaveText([/мои заметки/]);
  await app.messageBox.press('Enter');
  await app.messageBox.pressSequentially('for @cart');
  await expect(options.first()).toBeVisible();
  await app.messageBox.press('Escape');
  await expect(options).toHaveCount(0);
  await app.messageBox.press('Enter');
  const sent = 'Compare @src/cart.ts with @"мои заметки.md" for @cart';
  await expect(app.feed).toContainText(sent);
  await expect(app.feed).toContainText('And no more.');
  expect(model.requests[0]?.messages[0]?.text).toContain('Tax is twenty.');
  await app.page.reload();
  await expect(app.feed).toContainText('And no more.');

  await app.send('Queued');
  await app.button('Edit the message').click();
  await expectAccessible(app.page, 'main');
  await app.page.keyboard.type(' too late');
  held.resolve();
  await expect(app.feed).toContainText('Noted.');
  await expect(app.messageBox).toHaveValue('Queued too late');
  await app.messageBox.clear();
  await app.messageBox.press('ArrowUp');
  await expect(app.messageBox).toHaveValue('Queued');

  const article = app.feed.getByRole('article').filter({ hasText: 'And no more.' });
  for (const [button, text] of [
    ['Copy', 'const tax = 20;'],
    ['Copy the message', reply],
  ] as const) {
    await app.button(button, article).click();
    await expect(app.button('Copied')).toBeVisible();
    await app.messageBox.clear();
    await app.messageBox.press('ControlOrMeta+V');
    await expect(app.messageBox).toHaveValue(text);
  }
});

test('images are pasted, dropped and picked, shrunk if need be, and shown', async ({ start, shop, model }) => {
  model.push({ calls: [call('read_file', { path: 'shot.png' })] }, { text: 'I see noise.' });
  const app = await start();
  const { page } = app;
  await app.trust();
  const shot = await app.messageBox.screenshot({ path: `${shop.root}/shot.png` });
  const attached = page.getByRole('list', { name: 'Attached images' }).locator('img');

  await app.messageBox.evaluate(
    (box, clipboardData) => box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
    await imageFiles(page, { 'huge.png': 1200 }),
  );
  await expect(attached).toHaveCount(1);
  const dataTransfer = await imageFiles(page, { 'spare.png': 20 });
  await dataTransfer.evaluate((transfer) => void transfer.items.add(new File(['text'], 'notes.txt')));
  await app.messageBox.dispatchEvent('dragenter', { dataTransfer });
  await expect(page.getByText('Drop images to attach them')).toBeVisible();
  await app.messageBox.dispatchEvent('drop', { dataTransfer });
  await expect(app.toasts).toContainText('“notes.txt” is not a PNG');
  await expect(app.button(/^Choose/, app.toasts)).toBeHidden();
  await expect(attached).toHaveCount(2);
  await app.button('Dismiss').click();
  await app.button('Remove spare.png').click();
  const choosing = page.waitForEvent('filechooser');
  await app.button('Attach images').click();
  await (await choosing).setFiles([
    { name: 'misnamed.jpg', mimeType: 'image/jpeg', buffer: shot },
    { name: 'torn.png', mimeType: 'image/png', buffer: shot.subarray(0, 20) },
  ]);
  await expect(app.toasts).toContainText('“torn.png” is not a PNG');
  await expect(attached).toHaveCount(2);
  await app.messageBox.press('Enter');

  await expect(app.feed).toContainText('I see noise.');
  await expect(attached).toHaveCount(0);
  const [shrunk, untouched] = model.requests[0]?.images ?? [];
  expect(shrunk?.mediaType).toBe('image/jpeg');
  expect(shrunk?.data.length).toBeLessThanOrEqual(MAX_IMAGE_BYTES);
  expect(untouched).toEqual({ mediaType: 'image/png', data: shot });
  await expect(app.feed.getByRole('article', { name: 'Your message' }).locator('img')).toHaveCount(2);
  await app.button('Enlarge: Image 1', app.region('Read shot.png')).click();
  await expect(app.dialog('Image 1').locator('img')).toHaveAttribute(
    'src',
    `data:image/png;base64,${shot.toString('base64')}`,
  );
});
