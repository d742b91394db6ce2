import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { type ScriptedModel, startScriptedModel } from '#e2e/model/scripted-model.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { DIALOG, expectAccessible } from './support/accessibility.ts';
import { test as base } from './support/fixtures.ts';

const test = base.extend<{ local: ScriptedModel; found: Record<string, string> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  local: async ({}, provide) => {
    const models = [
      { id: 'qwen3-coder:30b', owned_by: 'library' },
      { id: 'devstral:24b', owned_by: 'library' },
    ];
    const local = await startScriptedModel([], { keyless: true, models });
    await provide(local);
    await local.close();
  },
  /** The environment of a machine with a local server and an agent, which is listed and never started. */
  found: ({ home, local }, provide) => {
    const bin = path.join(home, 'bin');
    writeFiles(bin, { qwen: '', 'qwen.cmd': '' });
    chmodSync(path.join(bin, 'qwen'), 0o755);
    return provide({ GREENLOOP_AGENT_PATH: bin, GREENLOOP_LOCAL_SERVERS: local.baseUrl });
  },
});

test('first start offers what it finds, and uses a model only once it has answered', async ({
  start,
  local,
  found,
}) => {
  const app = await start({ env: found });
  await app.trust();
  const ollama = app.region('Found on this computer').getByRole('listitem', { name: 'Ollama' });
  local.push({ error: { status: 400, message: 'The model needs more memory.' } });
  await app.button('Test and use', ollama).click();
  await expect(ollama.getByRole('alert')).toContainText('The model needs more memory.');
  await expectAccessible(app.page, 'main');
  await expect(app.button('Choose a model')).toBeVisible();

  await app.button('Model: qwen3-coder:30b', ollama).click();
  await app.page.getByRole('option', { name: 'devstral:24b' }).click();
  await expect(ollama.getByRole('alert')).toBeHidden();
  local.push({ text: 'OK' }, { text: 'Hello from here.' });
  await app.button('Test and use', ollama).click();
  await expect(app.page.getByRole('heading', { name: 'Connect a model' })).toBeHidden();
  await app.send('Hello');
  await expect(app.feed).toContainText('Hello from here.');
  expect(local.requests.at(-1)?.body).toMatchObject({ model: 'devstral:24b' });
});

test('the picker works by keyboard, sets the default, and takes agents', async ({ start, found }) => {
  const app = await start({ env: found });
  const { keyboard } = app.page;
  await app.trust();
  await app.button('Choose a model').press('Enter');
  await expect(app.page.getByRole('option', { name: 'devstral:24b' })).toBeVisible();
  await expect(app.page.getByRole('combobox', { name: 'Search models and agents' })).toBeFocused();
  await expectAccessible(app.page, DIALOG);
  await keyboard.type('ollama');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(app.page.getByRole('heading', { name: 'Connect a model' })).toBeHidden();
  await app.page.reload();

  await app.button('Model: devstral:24b').click();
  await app.button('Custom agent command…').click();
  const dialog = app.dialog('Custom agent command');
  await app.button('Use', dialog).click();
  await expect(dialog).toContainText('Enter the command.');
  await expectAccessible(app.page, DIALOG);
  await dialog.getByRole('radio', { name: 'One-shot' }).click();
  await dialog.getByRole('textbox', { name: 'Command' }).fill('my-agent --print');
  await keyboard.press('Enter');

  await app.button('Agent: my-agent --print').click();
  const recent = app.page.getByRole('group', { name: 'Recent' }).getByRole('option');
  await expect(recent).toHaveText([/my-agent --print.*One-shot/, /devstral:24b.*Ollama/]);
  await app.page.getByRole('option', { name: 'Qwen Code' }).click();
  await expect(app.button('Agent: Qwen Code')).toBeVisible();
});

test('with an agent in force no model is missed', async ({ start, found }) => {
  const app = await start({ env: { ...found, OPENAI_API_KEY: 'never-sent-anywhere' } });
  await app.trust();
  await expect(app.region('Found on this computer')).toContainText('Key in OPENAI_API_KEY');
  await app.button('Use', app.page.getByRole('listitem', { name: 'Qwen Code' })).click();
  await expect(app.button('Agent: Qwen Code')).toBeVisible();
  await expect(app.page.getByText(/Connect a model|Choose a model|No model/)).toHaveCount(0);
  const settings = await app.openSettings('Model');
  await expect(settings.getByRole('listitem', { name: 'Qwen Code' })).toContainText('In use');
  await expect(settings).toContainText('Qwen Code takes the turns now');
});

test('a model from the list with a window shows how full its context is', async ({ start, model }) => {
  const app = await start({ env: {} });
  await app.trust();
  const settings = await app.openSettings('Model');
  await settings.getByRole('combobox', { name: 'Provider' }).click();
  await app.page.getByRole('option', { name: 'OpenAI-compatible' }).click();
  await settings.getByLabel('Base URL').fill(model.baseUrl);
  await app.button('Show the models').click();
  await expect(app.dialog('Show the models')).toContainText('HTTP 401');
  await app.page.keyboard.press('Escape');
  await settings.getByLabel('API key').fill(model.apiKey);
  await app.button('Show the models').click();
  await app.page.getByRole('option', { name: 'scripted' }).click();
  await expect(settings.getByLabel('Model name')).toHaveValue('scripted');

  await settings.getByLabel('Context window').fill('32k');
  await app.button('Save').click();
  await expect(settings).toContainText('Enter a whole number from 1,000');
  await settings.getByLabel('Context window').fill('50 000');
  await app.button('Save').click();
  await expect(settings.getByRole('status')).toHaveText('Saved.');
  await app.button('Close', settings).click();

  model.push({ text: 'Hello.', usage: { inputTokens: 12_000, cachedTokens: 9000, outputTokens: 500 } });
  await app.send('Hello');
  await app.button('Usage: 13K tokens, context 25% full').press('Enter');
  await expect(app.dialog('Usage').getByRole('definition')).toHaveText([
    '12,500 of 50,000',
    '12,000',
    '9,000',
    '500',
    '1',
    'Unknown',
  ]);
  await expectAccessible(app.page, DIALOG);
});

test('a picker in the settings leaves the default alone', async ({ start, found }) => {
  const app = await start({ env: found });
  await app.trust();
  const settings = await app.openSettings('Rigor');
  const picker = settings.getByRole('button', { name: /critic/i });
  await picker.click();
  await app.page.getByRole('option', { name: 'devstral:24b' }).click();
  await expect(picker).toHaveText('devstral:24b');
  await app.button('Close', settings).click();
  await expect(app.button('Choose a model')).toBeVisible();
});
