import { expect } from '@playwright/test';
import { initRepository } from '#e2e/support/git.ts';
import { DIALOG, expectAccessible } from './support/accessibility.ts';
import { TYPES_BUILD, test } from './support/fixtures.ts';
import { BROKEN, CART, completionCall, editCall, SOUND, writeCall } from './support/script.ts';

test('a saved type error turns red, is fixed by the model, turns green and shows its diff', async ({
  start,
  shop,
  model,
}) => {
  const app = await start();
  await expect(app.dialog('Trust “shop”?')).toContainText('node node_modules/typescript/bin/tsc');
  await app.trust();
  await app.expectState('types', 'passed');
  await app.switchAutofixOn();
  await expect(app.statusBar).toContainText('all builds are green');
  // A quiet time that no machine is slow enough to sit out.
  await app.button(/^Autofix/, await app.openSettings('Automation')).click();
  await app.dialog('Autofix').getByLabel('Quiet time, seconds').fill('3600');
  await app.button('Close', app.dialog('Autofix')).click();
  await app.button('Close', app.dialog('Settings')).click();

  const reply = Promise.withResolvers<void>();
  model.push({
    reasoning: 'The interface declares price.',
    text: 'The field is called **price**.',
    hold: reply.promise,
    calls: [editCall(BROKEN, SOUND), completionCall('Used the right field.')],
  });
  shop.edit(CART, SOUND, BROKEN);
  await app.expectState('types', 'failed');
  await expect(app.button('1 error', app.job('types'))).toBeVisible();
  await expect(app.statusBar).toContainText(/starting in 3\d{3} s/);
  await app.button('Start now').click();

  await expect(app.tab(/Autofix: types$/)).toHaveAttribute('aria-selected', 'true');
  await expect(app.feed.getByRole('figure', { name: 'build.log' })).toContainText(/src\/cart\.ts:9:\d+: error TS2339/);
  await expect(app.feed.locator('strong')).toHaveText('price');
  await expect(app.statusBar).toContainText('attempt 1 on types, 1 of 1 error left');
  await expect(app.feed).not.toContainText('The interface declares price.');
  await app.button('Reasoning').click();
  await expect(app.feed).toContainText('The interface declares price.');
  reply.resolve();

  await expect(app.toasts).toContainText('shop is green');
  await expect(app.region('Edit src/cart.ts')).toContainText(SOUND);
  await expect(app.region('Attempt 1')).toContainText('Fixed');
  await app.expectState('types', 'passed');
  await expect(app.button('passed types', app.region('The agent says it is done'))).toBeVisible();

  expect(shop.read(CART)).toContain(SOUND);

  await app.button('View diff', app.region('Autofix fixed “types”')).click();
  await expect(app.tab('cart.ts diff')).toBeVisible();
  await expect(app.page.locator('.editor.original .view-lines').first()).toContainText('item.cost');
  await expect(app.page.locator('.editor.modified .line-insert').first()).toBeAttached();
  await expect(app.page.locator('.monaco-diff-editor')).toHaveClass(/side-by-side/);
  await app.button('Inline').click();
  await expect(app.page.locator('.monaco-diff-editor')).not.toHaveClass(/side-by-side/);
});

test('a task that gets nowhere is undone and needs the user, who retries it', async ({ start, shop, model }) => {
  shop.edit(CART, SOUND, BROKEN);
  const before = shop.read(CART);
  model.push(
    { calls: [editCall('/** In cents. */', '/** In pence. */'), completionCall('Fixed it.')] },
    { calls: [completionCall('It is fixed.')] },
    { calls: [completionCall('It really is.')] },
  );
  const app = await start();
  await app.trust();
  await app.messageBox.fill('half a thought');
  await app.switchAutofixOn();

  const note = app.job('types').getByRole('group', { name: 'Needs you' });
  await expect(note).toContainText('3 attempts in a row made nothing better.');
  await expect(app.statusBar).toContainText('Needs you: types');
  expect(shop.read(CART)).toBe(before);
  // The user was typing, so the chat did not come forward.
  await expect(app.tab(/Autofix: types$/)).toHaveAttribute('aria-selected', 'false');
  await expect(app.messageBox).toHaveValue('half a thought');

  await app.button('Open chat', note).click();
  const ending = app.region('Autofix could not fix “types”');
  await expect(ending.getByRole('listitem')).toHaveText([/1.*Unchanged/, /2.*Unchanged/, /3.*Unchanged/]);
  await expect(app.button('failed types 1 error', app.region('The agent says it is done').last())).toBeVisible();
  await expect(app.feed.getByText('Builds now')).toHaveCount(1);
  await expect(app.feed).toContainText('1 file put back');

  model.push({ calls: [editCall(BROKEN, SOUND), completionCall('Used the right field.')] });
  await app.button('Retry', note).click();
  await expect(app.region('Autofix fixed “types”')).toBeVisible();
  await expect(note).toBeHidden();
  await app.expectState('types', 'passed');
  await expect(app.toasts).toContainText('shop is green');
  expect(await app.toasts.innerText()).not.toContain('needs you');
});

const SILENCED = '(item as any).cost * item.quantity';

test('the first questions, a timeline of the attempts, and a suspect change accepted', async ({
  start,
  shop,
  model,
}) => {
  shop.write({ '.gitignore': 'node_modules\n' });
  initRepository(shop.root);
  shop.edit(CART, SOUND, BROKEN);
  model.push(
    { calls: [editCall(BROKEN, SILENCED), completionCall('Cast it.')] },
    { calls: [editCall(BROKEN, 'item.cost * item.count'), completionCall('Renamed it.')] },
    { calls: [completionCall('The item has no cost.', true)] },
  );
  const app = await start();
  await app.trust();
  await app.expectState('types', 'failed');
  await app.page.getByRole('switch', { name: 'Autofix' }).click();
  await app
    .dialog('Switch autofix on')
    .getByRole('switch', { name: /^Push the commit/ })
    .click();
  await expectAccessible(app.page, DIALOG);
  await app.button('Errors and new warnings').click();

  await expect(app.region('Autofix could not fix “types”').getByRole('listitem')).toHaveText([
    /1.*Suspect.*silenced the check.*cart\.ts.*Undone/,
    /2.*Regressed.*new problems in types.*cart\.ts.*Undone/,
  ]);
  await expect(app.feed).not.toContainText('attempt_completion');
  await expect(app.region('Attempt 1')).toContainText('the type checker is switched off');
  await expectAccessible(app.page);
  await app.button('Accept anyway', app.region('Autofix could not fix “types”')).click();
  await app.expectState('types', 'passed');
  await expect(app.region('Attempt 1')).toContainText('Accepted by you');
  expect(shop.read(CART)).toContain(SILENCED);

  await app.button(/^Autofix/, await app.openSettings('Automation')).click();
  const settings = app.dialog('Autofix');
  await expect(settings.getByRole('switch', { name: /^Push the commit/ })).toBeChecked();
  await expect(app.button('Reset to the last used model')).toBeDisabled();
  await settings.getByRole('switch', { name: 'Commit before autofix' }).click();
  await expect(settings.getByRole('switch', { name: /^Push the commit/ })).toBeHidden();
  const cost = settings.getByLabel('Cost per task, $');
  await cost.fill('1,000');
  await cost.press('Enter');
  await expect(settings).toContainText('Enter an amount such as 2.50');
  await expectAccessible(app.page, DIALOG);
  await cost.fill('$2,50');
  await cost.press('Enter');
  await expect(cost).toHaveValue('2.5');
});

test('a prompt build’s findings, a new test that is offered, and cheats in an ordinary turn', async ({
  start,
  shop,
  model,
}) => {
  const review = '  review:\n    prompt: Check that prices cannot be negative.\n    manual: true\n';
  shop.write({ '.greenloop/build.yml': `builds:\n${TYPES_BUILD}${review}` });
  const findings = [{ severity: 'warning', file: CART, line: 9, message: 'A negative price is summed.' }];
  model.push({ calls: [{ name: 'report_findings', input: { findings } }] });
  const app = await start();
  await app.trust();
  await app.expectState('types', 'passed');
  await app.button('Run review').click();
  await app.expectState('review', 'has findings');
  await app.button('1 warning', app.job('review')).click();
  await expect(app.page.getByRole('tabpanel', { name: /^Warnings/ })).toContainText('A negative price is summed.');
  await app.tab('Output').click();
  await app.button('Open chat').click();
  await expect(app.feed).toContainText('Check that prices cannot be negative.');

  model.push({ calls: [editCall(SOUND, SILENCED), completionCall('Done.')] });
  await app.send('Use the cost.');
  const cheats = app.page.getByRole('group', { name: 'This change may silence a check' });
  await expect(cheats).toContainText('src/cart.ts:9');
  await expectAccessible(app.page, 'main');
  await app.expectState('review', 'out of date');

  await app.switchAutofixOn();
  shop.write({ 'src/cart.test.ts': 'export const rounded = roundTotal(1.5);\n' });
  const offer = app.job('types').getByRole('group', { name: 'Your new test' });
  await expect(app.statusBar).toContainText('leaving types to you');
  model.push(
    {
      calls: [
        writeCall('src/cart.test.ts', '// @ts-nocheck\nexport const rounded = roundTotal(1.5);\n'),
        completionCall('Done.'),
      ],
    },
    { calls: [completionCall('No such function.', true)] },
  );
  await app.button('Fix', offer).click();
  await expect(app.job('types').getByRole('group', { name: 'Needs you' })).toContainText('No such function.');
  await app.openChat('Autofix: types');
  await expect(app.button('Accept anyway', app.region('Autofix could not fix “types”'))).toBeVisible();
});
