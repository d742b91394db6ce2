import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { freePort } from './support/script.ts';

test('with no model the window says so, and one chosen in the settings answers', async ({ start, model }) => {
  const app = await start({ env: {} });
  await app.trust();
  await app.expectState('types', 'passed');
  await expect(app.page.getByRole('heading', { name: 'Connect a model' })).toBeVisible();
  await app.send('Hello');
  await expect(app.feed.getByRole('alert')).toContainText('No model is chosen.');
  await app.button('Model settings', app.feed).click();

  const settings = app.dialog('Settings');
  await settings.getByRole('combobox', { name: 'Provider' }).click();
  await app.page.getByRole('option', { name: 'OpenAI-compatible' }).click();
  await app.button('Save').click();
  await expect(settings).toContainText('Enter the model’s name.');
  await expect(settings).toContainText('Enter an address that starts with http://');

  await settings.getByLabel('Model name').fill('scripted');
  await settings.getByLabel('Base URL').fill(`http://127.0.0.1:${await freePort()}/v1`);
  await app.button('Test').click();
  await expect(settings.getByRole('alert')).toContainText('Cannot reach the model server');

  await settings.getByLabel('Base URL').fill(model.baseUrl);
  await settings.getByLabel('API key').fill('not-the-key');
  await app.button('Test').click();
  await expect(settings.getByRole('alert')).toContainText('The API key was refused');

  model.push({ text: 'OK' }, { text: 'Hello to you.' });
  await settings.getByLabel('API key').fill(model.apiKey);
  await app.button('Test').click();
  await expect(settings.getByRole('status')).toHaveText('The model answers.');
  await app.button('Save').click();
  await expect(settings).toContainText(/key is saved in (the system keychain|a file)/);
  await expect(settings.getByLabel('API key')).toHaveValue('');
  await app.page.keyboard.press('Escape');

  await app.button('Retry', app.feed).click();
  await expect(app.feed).toContainText('Hello to you.');
  await app.button('Model: scripted').click();
  await app.button('Model settings', app.dialog('Choose a model')).click();
  await app.button('Remove the key').click();
  await expect(app.button('Remove the key')).toBeHidden();
  await app.page.keyboard.press('Escape');
  await app.send('Are you there?');
  await expect(app.feed.getByRole('alert')).toContainText('API key');
});

test('a refused key and a rate limit show in the chat', async ({ start, model }) => {
  model.push(
    { error: { status: 401, message: 'Incorrect API key provided.' } },
    { error: { status: 429, message: 'Slow down.', headers: { 'retry-after': '50' } } },
  );
  const app = await start();
  await app.trust();
  await app.send('Hello');
  await expect(app.feed.getByRole('alert')).toContainText('The API key was refused');
  await app.button('Model settings').click();
  await expect(app.dialog('Settings')).toContainText('openai-compatible/scripted, named by --model or GREENLOOP_MODEL');
  await app.page.keyboard.press('Escape');

  await app.button('Retry').click();
  await expect(app.feed).toContainText(/Trying again in \d+ s/);
  await expect(app.feed).toContainText('Slow down.');
  await app.button('Stop').click();
  await expect(app.feed).toContainText('Stopped');
});

test('theme, language and the autofix settings apply at once and are kept', async ({ start }) => {
  const app = await start();
  await app.trust();
  const settings = await app.openSettings('Automation');
  await app.button(/^Autofix/, settings).click();
  const autofix = app.dialog('Autofix');
  await autofix.getByRole('switch', { name: 'Show autofix switch' }).click();
  await autofix.getByLabel('Attempts per task').fill('1,5');
  await autofix.getByLabel('Tokens per task').fill('250 000');
  await expect(autofix).toContainText('Enter a whole number from 1 to 100.');
  await app.page.keyboard.press('Escape');
  await app.button(/^Autofix/, settings).click();
  await expect(autofix.getByLabel('Tokens per task')).toHaveValue('250,000');
  await expect(autofix.getByLabel('Attempts per task')).toHaveValue('6');
  await app.button('Close', autofix).click();

  await app.tab('Appearance').click();
  await settings.getByRole('radio', { name: 'Dark' }).click();
  await settings.getByRole('radio', { name: 'Русский' }).click();
  await expect(app.tab('Автоматизация')).toBeVisible();
  await app.page.reload();
  await expect(app.region('Сборки')).toBeVisible();
  await expect(app.statusBar).toContainText('Автоисправление выключено');
  await expect(app.page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(app.page.getByRole('switch')).toHaveCount(0);
});
