import { expect } from '@playwright/test';
import { mcpJson, startHttpServer, stdioEntry, TOKEN } from '../mcp/launch.ts';
import { DIALOG, expectAccessible, MENU } from './support/accessibility.ts';
import { test } from './support/fixtures.ts';

test('a skill is picked for a chat, and the settings list skills, faults and instruction files', async ({
  start,
  shop,
  model,
}) => {
  shop.write({
    'CLAUDE.md': 'See @docs/style.md and @.env',
    'docs/style.md': 'Prices are in cents.',
    '.env': 'A=1',
    '.claude/skills/release/SKILL.md': '---\ndescription: Use when: a version is to be cut\n---\nTag it first.',
    '.agents/skills/draft/SKILL.md': '---\nname: draft\n---\n',
  });
  model.push({ text: 'Tagged.' });
  const app = await start();
  await app.trust();
  await app.button('Skill').click();
  await app.page.getByRole('menuitemradio', { name: /^release/ }).click();
  await app.send('Cut a release');
  await expect(app.feed).toContainText('Tagged.');
  expect(model.requests[0]?.system).toMatch(/Prices are in cents[^]*Tag it first/);

  await app.button('Skill: release').click();
  await expectAccessible(app.page, MENU);
  await app.page.getByRole('menuitem', { name: 'Manage skills…' }).click();
  const settings = app.dialog('Settings');
  await expect(settings).toContainText('.claude/skills/release/SKILL.md');
  await expect(settings.getByRole('group', { name: 'Not loaded' })).toContainText('draft/SKILL.md has no description');
  await expect(settings.getByRole('list', { name: 'Instruction files' })).toContainText(
    /docs\/style\.md.*\.env.*protected/,
  );
  await expectAccessible(app.page, DIALOG);
});

test("a folder's servers wait for a yes, and the settings show, add and remove servers", async ({
  start,
  shop,
  model,
}) => {
  const broken = { command: process.execPath, args: ['-e', 'console.error("No data" + "base"); process.exitCode = 2'] };
  shop.write({ '.mcp.json': mcpJson({ stock: { ...stdioEntry(), env: { REGION: '${REGION}' } }, broken }) });
  model.push({ calls: [{ name: 'mcp__stock__add', input: { a: 2, b: 3 } }] }, { text: 'Five boxes.' });
  const app = await start();
  await app.trust();
  const question = app.dialog('Allow the MCP servers of shop?');
  await expect(question).toContainText('stdio.ts');
  await expectAccessible(app.page, DIALOG);
  await question.getByRole('checkbox', { name: 'broken' }).uncheck();
  await app.button('Allow', question).click();
  await expect(app.page.getByText('1 MCP server is waiting for your approval.')).toBeVisible();

  await app.send('Count the stock');
  await expect(app.approval).toContainText('mcp__stock__add');
  await app.button('Approve').click();
  await expect(app.feed).toContainText('Five boxes.');
  expect(model.requests.at(-1)?.messages.at(-1)?.text).toBe('Sum: 5');

  const settings = await app.openSettings('MCP servers');
  const row = (name: string) => settings.getByRole('listitem', { name, exact: true });
  await expect(row('stock')).toContainText(/Connected.*\$\{REGION\} is not set/);
  await app.button('Allow', row('broken')).click();
  await app.button('Start broken').click();
  await expect(row('broken')).toContainText(/Failed.*No database/);

  const web = await startHttpServer();
  try {
    await app.button('Add a server').click();
    const form = app.dialog('Add a server');
    await form.getByLabel('Name').fill('web');
    await form.getByLabel('Command or address').fill(web.entry.url);
    await form.getByLabel('Headers').fill(TOKEN);
    await app.button('Add', form).click();
    await expect(form).toContainText('Line 1 should be like');
    await expectAccessible(app.page, DIALOG);
    await form.getByLabel('Headers').fill(`Authorization: Bearer ${TOKEN}`);
    await app.button('Add', form).click();
    await row('web').getByText('10 tools').click();
    await expect(row('web').getByText('Adds two numbers')).toBeVisible();
    await expect(settings).not.toContainText(TOKEN);
    await app.button('Remove web').click();
    await app.button('Remove').click();
    await expect(row('web')).toBeHidden();
  } finally {
    await web.close();
  }
});
