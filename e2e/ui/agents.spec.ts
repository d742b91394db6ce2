import path from 'node:path';
import { expect } from '@playwright/test';
import { FakeAgent } from '#e2e/support/fake-agent.ts';
import { test } from './support/fixtures.ts';

test('an external agent is chosen in the picker, works in the usual cards, and its failure says why', async ({
  start,
  shop,
  home,
}) => {
  const entries = [{ content: 'Write the notes', priority: 'high', status: 'completed' }];
  const agent = new FakeAgent(path.join(home, 'agent'), {
    prompts: [
      [
        { say: 'I will write the notes.' },
        { edit: 'notes.md', text: 'Prices are in cents.\n' },
        { run: 'node --version' },
        { ask: { kind: 'other', title: 'publish', rawInput: { target: 'wiki' } } },
        { update: { sessionUpdate: 'plan', entries } },
        { say: 'The notes are there.' },
      ],
      [{ stderr: 'Fatal: out of memory\n    at main (agent.js:1)\n' }, { exit: 7 }],
    ],
  });
  const app = await start({ env: {} });
  await app.trust();
  await app.button('Choose a model').first().click();
  await app.page.getByText('Custom agent command…').click();
  await app.dialog('Custom agent command').getByRole('textbox', { name: 'Command' }).fill(agent.command);
  await app.page.keyboard.press('Enter');
  await app.chooseMode('Manual');
  await app.send('Write some notes');

  await expect(app.approval).toContainText('Prices are in cents.');
  await app.button('Save', app.approval).click();
  await expect(app.approval).toContainText('node --version');
  await app.button('Approve', app.approval).click();
  await expect(app.approval).toContainText('wiki');
  await app.button('Reject', app.approval).click();
  await expect(app.feed).toContainText('The notes are there.');
  await expect(app.region('Write notes.md')).toContainText('Prices are in cents.');
  await expect(app.region('Run node --version')).toContainText(process.version);
  expect(shop.read('notes.md')).toBe('Prices are in cents.\n');

  await app.send('And more');
  await expect(app.feed).toContainText(/exited before it had finished \(status: 7\)\.\s*Fatal: out of memory/);
  expect(agent.survivors).toEqual([]);
});
