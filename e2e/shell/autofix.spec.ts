import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { type ScriptedModel, startScriptedModel } from '#e2e/model/scripted-model.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { test as shellTest, trustProject } from './fixtures.ts';
import { dropOnPage } from './page-bridge.ts';

const test = shellTest.extend<{ model: ScriptedModel }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  model: async ({}, run) => {
    const model = await startScriptedModel([]);
    await run(model);
    await model.close();
    expect(model.rejections).toEqual([]);
  },
});

const TSC = `node "${path.join(CHECKOUT, 'node_modules', 'typescript', 'bin', 'tsc')}"`;
const SHOP = {
  '.greenloop/build.yml': `builds:\n  types:\n    command: ${JSON.stringify(TSC)}\n`,
  'tsconfig.json': '{ "compilerOptions": { "strict": true, "noEmit": true, "types": [] } }',
  'cart.ts': 'export const total: number = 1;\n',
};
const BROKEN = "export const total: number = '2';\n";

const edit = (search: string, replace: string) => ({
  name: 'apply_diff',
  input: { path: 'cart.ts', edits: [{ search, replace }] },
});

test('a dropped project goes red, autofix turns it green, and the notification leads to the diff', async ({
  workspace,
  startDesktop,
  model,
}) => {
  const dir = workspace.project('мой магазин', SHOP);
  const { shell, page, call } = await startDesktop({ env: model.env() });
  const expectTray = (icon: string, state: string) =>
    expect.poll(async () => (await shell.call('look')).tray).toMatchObject({ icon, tooltip: `Greenloop: ${state}` });
  await expectTray('green', 'No builds to watch');
  await call('settings.update', { quietSeconds: 0 });

  await expect(page.getByText('or drop one anywhere on this window')).toBeVisible();
  await dropOnPage(page, dir);
  const trust = page.getByRole('dialog', { name: 'Trust “мой магазин”?' });
  await expect(trust).toContainText(TSC);
  await expectTray('needsYou', 'Needs you: мой магазин');
  await trust.getByRole('button', { name: 'Trust and run' }).click();
  await expectTray('green', 'All builds are green');

  writeFiles(dir, { 'cart.ts': BROKEN });
  await expectTray('needsYou', 'Needs you: мой магазин');

  const thinking = Promise.withResolvers<void>();
  model.push(
    { text: 'The total is a string.', hold: thinking.promise, calls: [edit("'2'", '2')] },
    { calls: [{ name: 'attempt_completion', input: { result: 'Made it a number.' } }] },
  );
  await page.getByRole('switch', { name: 'Autofix' }).click();
  await page.getByRole('button', { name: 'Errors only' }).click();
  await expect(page.getByText('The total is a string.')).toBeVisible();
  await expectTray('fixing', 'Fixing мой магазин');

  await shell.call('closeWindow');
  thinking.resolve();
  await expect
    .poll(async () => (await shell.call('look')).notifications)
    .toEqual([{ title: 'мой магазин is green', body: 'Autofix fixed “types”.' }]);
  await expectTray('green', 'All builds are green');
  expect(readFileSync(path.join(dir, 'cart.ts'), 'utf8')).toBe('export const total: number = 2;\n');
  const { visible, fetchedUrls } = await shell.call('look');
  expect(visible).toBe(false);
  expect(new Set(fetchedUrls)).toEqual(new Set([`${model.baseUrl}/chat/completions`]));

  const diff = page.locator('.monaco-diff-editor');
  await expect(diff).toBeHidden();
  await shell.call('clickNotification', 0);
  expect((await shell.call('look')).visible).toBe(true);
  await expect(diff).toContainText('export const total: number = 2;');

  const autofix = page.getByText('Autofix is paused');
  await shell.call('clickMenu', 'tray', 'Pause autofix');
  await expect(autofix).toBeVisible();
  await expectTray('green', 'All builds are green (autofix is paused)');
  await shell.call('clickMenu', 'tray', 'Resume autofix');
  await expect(autofix).toBeHidden();
});

test('quitting in the middle of a task undoes its edits', async ({ workspace, startDesktop, model }) => {
  const dir = workspace.project('shop', { ...SHOP, 'cart.ts': BROKEN });
  const cart = () => readFileSync(path.join(dir, 'cart.ts'), 'utf8');
  model.push({ calls: [edit("'2'", "'half done'")] }, { hold: new Promise(() => {}) });
  const { shell, call } = await startDesktop({ args: [dir], env: model.env() });
  await call('autofix.set', { projectId: await trustProject(call), enabled: true, warnings: false });
  await expect.poll(() => model.requests.length).toBe(2);
  expect(cart()).toContain('half done');

  await shell.call('clickMenu', 'tray', 'Quit Greenloop');
  expect(await shell.exited).toBe(0);
  expect(cart()).toBe(BROKEN);
});
