import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { conversation, said, storeChats } from './support/stored-chats.ts';

test('a thousand chats are listed and renamed, and a long one loads backwards without a jump', async ({
  start,
  home,
}) => {
  const first = await start();
  await first.trust();
  await first.stop();
  const answer = (turn: number) => `Answer ${turn}.${'\n\nMore.'.repeat(turn % 5)}`;
  storeChats(home, [
    { id: 'child', origin: 'subtask', parentId: 'long', events: [said('Oldest, yet a subtask')] },
    ...Array.from({ length: 1000 }, (_, number) => ({ id: `old-${number}`, events: [said(`Old ${number}`)] })),
    { id: 'fix', origin: 'autofix', title: 'types', outcome: 'fixed', events: [] },
    { id: 'review', origin: 'promptBuild', title: 'routes', events: [] },
    { id: 'long', title: 'Long', events: conversation(80, answer) },
    { id: 'critic', origin: 'critic', parentId: 'long', events: [said('Judge this')] },
  ]);
  const app = await start();
  const { page, feed } = app;

  const rows = app.button(/\d\d:\d\d$/, app.region('Chats'));
  await expect(rows.nth(4)).toContainText('Old 999');
  const titles = await rows.evaluateAll((all) => all.map((row) => row.title));
  expect(titles.slice(0, 4)).toEqual(['Long', 'Oldest, yet a subtask', 'Prompt build: routes', 'Autofix: types']);
  expect(titles.length).toBeLessThan(100);
  await expect(rows.nth(3).getByTitle('Fixed')).toBeVisible();

  // The arrows reach rows that were not drawn yet, and one Tab leaves the thousand behind.
  await rows.first().focus();
  for (let number = 0; number < 43; number++) {
    await page.keyboard.press('ArrowDown');
    if (number >= 3) await expect(app.region('Chats').getByTitle(`Old ${1002 - number}`)).toBeFocused();
  }
  await page.keyboard.press('Tab');
  await expect(page.getByRole('separator', { name: 'Projects and chats' })).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Shift+Tab');
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.reload();

  const name = page.getByRole('textbox', { name: 'Name of the chat' });
  await rows.first().press('F2');
  await name.fill('Dropped');
  await name.press('Escape');
  await expect(rows.first()).toBeFocused();
  await expect(rows.first()).toContainText('Long');
  await app.button('Rename').first().click();
  await name.fill('Длинный');
  await name.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await name.press('Enter');
  await app.openChat('Длинный');
  await expect(feed.getByText('Answer 79.')).toBeInViewport();

  // The latest page starts at turn 46. Going to its top brings the page before, and the turn stays where it was.
  await feed.press('Home');
  const topOfPage = feed.getByText('Question 46?');
  await expect(feed.getByText('Answer 45.')).toBeAttached();
  await expect
    .poll(async () => ((await topOfPage.boundingBox())?.y ?? 0) - ((await feed.boundingBox())?.y ?? 0))
    .toBeCloseTo(29, -1);
  await expect(async () => {
    await feed.press('Home');
    await expect(feed.getByText('Question 0?')).toBeInViewport({ timeout: 500 });
  }).toPass();
  await app.button('Go to the latest').click();
  await expect(feed.getByText('Answer 79.')).toBeInViewport();
});
