import { expect } from '@playwright/test';
import { call, held } from '#e2e/support/replies.ts';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/fixtures.ts';
import { CART, completionCall, editCall, SOUND } from './support/script.ts';

const STEPS = ['Round each line of the cart', 'Check the types'];
const SPEC = '# Rounding\n\nEach line is rounded to whole cents.';
const ask = (...questions) => ({ calls: [call('ask_followup_question', { questions })] });
const writePlan = (plan) => ({ calls: [call('write_plan', { spec: SPEC, plan, steps: STEPS })] });
const progress = (...states) =>
  call('update_steps', { steps: STEPS.map((text, index) => ({ text, status: states[index] })) });

/** Presses Tab, or Shift+Tab, until the control has the focus. */
async function reach(page, control, key = 'Tab') {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error('The keyboard does not reach the control.');
}

async function planReady(start, model, ...later) {
  const first = held(writePlan('# Plan\n\nUse `Math.round`.'));
  model.push(first, ...later);
  const app = await start();
  await app.trust();
  await app.chooseMode('Plan');
  await app.send('Round the prices');
  return { app, card: app.region('Plan ready'), release: first.release };
}

test('from Full mode to a finished plan, by keyboard alone', async ({ start, shop, model }) => {
  const finishing = held({ calls: [progress('done', 'done'), completionCall('Prices are rounded.')] });
  model.push(
    { text: 'I can do that.' },
    ask({ question: 'Round each line, or the total?', options: ['The total', 'Each line'] }),
    ask(
      { question: 'Where?', options: ['Cart', 'Receipt'], multiple: true },
      { question: 'To what?', options: ['Cents'] },
    ),
    writePlan('# Plan\n\nUse `toFixed`.'),
    writePlan('# Plan\n\nUse `Math.round`.'),
    { calls: [editCall(SOUND, `Math.round(${SOUND})`), progress('done', 'in_progress')] },
    finishing,
  );
  const app = await start();
  const { page } = app;
  const { keyboard } = page;
  const press = async (control, key) => {
    await reach(page, control, key);
    await keyboard.press('Enter');
  };
  const bar = app.region('Plan');
  const questions = app.region('The agent is asking');
  const card = app.region('Plan ready');
  const before = shop.read(CART);

  await press(app.button('Trust and run'));
  await expect(app.dialog(/^Trust/)).toBeHidden();
  await press(app.button('Mode: Auto'));
  await press(page.getByRole('menuitemradio', { name: /^Full/ }), 'ArrowDown');
  await expect(app.button('Mode: Full')).toBeFocused();
  await reach(page, app.messageBox, 'Shift+Tab');
  await keyboard.type('Can you round prices?\n');
  await expect(bar).toContainText('No plan yet');
  await press(app.button('Plan mode', bar), 'Shift+Tab');
  await expect(app.button('Mode: Plan')).toBeVisible();
  await expect(bar.getByRole('switch', { name: 'Flow' })).toBeChecked();
  await keyboard.type('Plan it first\n');

  await expect(questions).toContainText('Paused until you answer');
  await expect(questions.getByRole('radio', { name: 'The total' })).toBeFocused();
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(questions.getByRole('checkbox', { name: 'Cart' })).toBeFocused();
  await expect(questions).toContainText('several allowed');
  await keyboard.press('Space');
  await expect(questions).toContainText('1 of 2');
  await expectAccessible(app.page, 'main');
  await expect(app.button('Answer')).toBeDisabled();
  await reach(page, questions.getByRole('textbox', { name: 'Your own answer…' }).last());
  await keyboard.type('Whole cents\n');
  await expect(app.feed).toContainText(/or the total\?\s*Each line\s*Where\?\s*Cart\s*To what\?\s*Whole cents/);

  await expect(app.feed).toContainText('Plan ready: waiting for your decision');
  await expect(bar).toContainText(/0 of 2\s*waiting for your decision/);
  await expect(app.button('Start execution')).toBeFocused();
  await keyboard.press('Escape');
  await press(app.button('Keep planning'));
  await expect(card.getByRole('textbox', { name: 'What should change in the plan?' })).toBeFocused();
  await expectAccessible(app.page, 'main');
  await keyboard.type('No strings, please\n');
  await expect(app.feed).toContainText(/Planning continues\s*No strings, please\s*(Thinking.)?\s*Plan ready: waiting/);

  await expect(app.button('Start execution')).toBeFocused();
  await press(app.button('Plan document', card), 'Shift+Tab');
  await expect(page.getByRole('article')).toContainText('Use Math.round.');
  await press(app.button('Edit'));
  await expect(page.getByRole('textbox', { name: 'Plan document' })).toBeFocused();
  await keyboard.press('ControlOrMeta+End');
  await keyboard.type(' Leave the receipt alone.');
  await press(app.button('Preview'), 'Shift+Tab');
  await expect(page.getByRole('article')).toContainText('Leave the receipt alone.');
  await reach(page, app.tab(/^Plan document/), 'Shift+Tab');
  await keyboard.press('ArrowLeft');
  await keyboard.press('Enter');
  expect(shop.read(CART)).toBe(before);
  await press(app.button('Start execution'));

  await expect(app.feed).toContainText('Plan approved: starting implementation');
  await expect(app.button('Mode: Auto')).toBeVisible();
  await expect(bar).toContainText(/1 of 2\s*working \d/);
  await expectAccessible(app.page, 'main');
  expect(model.requests.at(-1).system).toContain('Leave the receipt alone.');
  await press(app.button('Hide completed'), 'Shift+Tab');
  await expect(bar.getByRole('listitem')).toHaveText([STEPS[1]]);
  finishing.release();
  await expect(bar).toContainText(/2 of 2\s*Plan complete\s*Builds now/);
  await expect(app.button('passed types', bar)).toBeVisible();
  expect(shop.read(CART)).toContain('Math.round');
});

test('an Enter meant for something else never starts execution', async ({ start, model }) => {
  const { app, card, release } = await planReady(start, model);
  const { keyboard } = app.page;
  const startButton = app.button('Start execution');
  await expect(app.feed).toContainText('Thinking.');
  await keyboard.type('One more');
  release();
  await expect(card).toBeVisible();
  await keyboard.type(' thing\n\n');
  await expect(app.messageBox).toHaveValue('');

  // The card has taken the focus, and the user types on without looking.
  await app.page.reload();
  await expect(startButton).toBeFocused();
  await keyboard.type(' and this');
  await expect(app.messageBox).toHaveValue(' and this');
  await keyboard.press('Enter');

  const confirmsCandidate = (control) =>
    control.evaluate((element) =>
      element.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'Enter', isComposing: true, bubbles: true, cancelable: true }),
      ),
    );
  expect(await confirmsCandidate(startButton)).toBe(false);
  await app.button('Keep planning').click();
  await keyboard.type('にほん');
  await confirmsCandidate(card.getByRole('textbox'));
  await app.page.reload();
  await expect(app.feed).toContainText('Plan ready: waiting for your decision');
  await expect(app.button('Mode: Plan')).toBeVisible();
  expect(model.requests).toHaveLength(1);
});

test('the card comes back after a restart, and its menu starts in Full', async ({ start, model }) => {
  const first = await planReady(start, model, ask({ question: 'Which `way`?', options: [] }), { text: 'Rounding up.' });
  first.release();
  await expect(first.card).toContainText(STEPS[0]);
  await first.app.stop();

  const app = await start();
  await app.button('Other ways to start').click();
  await app.page.getByRole('menuitem', { name: /^Start in Full/ }).click();
  await expect(app.button('Mode: Full')).toBeVisible();
  await app.button('Let the agent decide').click();
  await expect(app.feed.locator('code')).toHaveText('way');
  await expect(app.feed).toContainText(/Which way\?\s*Let the agent decide\s*Rounding up\./);
  await app.button('Specification').click();
  await expect(app.page.getByRole('heading', { name: 'Rounding' })).toBeVisible();
  await expectAccessible(app.page, 'main');
  await app.button('Open chat: Round the prices').click();
  await expect(app.feed).toContainText('Rounding up.');
});

test('a document that the agent rewrites under the user’s hands loses neither text unasked', async ({
  start,
  model,
}) => {
  const rewrite = held(writePlan('The agent’s second plan.'));
  const { app, card, release } = await planReady(start, model, rewrite);
  const { page } = app;
  release();
  await app.button('Keep planning').click();
  await page.keyboard.type('Shorter\n');
  await expect(card).toBeHidden();
  await app.button('Plan document').click();
  await app.button('Edit').click();
  await expect(page.getByRole('textbox', { name: 'Plan document' })).toBeFocused();
  // An empty document is not saved, so the agent's version gets in first.
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('Delete');
  await expect(page.getByText('An empty document is not saved')).toBeVisible();
  rewrite.release();
  await expect(app.toasts).toContainText('waiting for your answer');
  await page.keyboard.type('Mine.');

  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  await expect(app.button('Replace with the agent’s')).toBeVisible();
  await app.button('Keep mine').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  model.push({ text: 'Starting.' });
  await app.button(/^Open chat:/).click();
  await app.button('Start execution').click();
  await expect(app.feed).toContainText('Starting.');
  expect(model.requests.at(-1).system).toContain('Mine.');
});
