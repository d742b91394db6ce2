import { expect } from '@playwright/test';
import { commitAll } from '#e2e/support/folders.ts';
import { DIALOG, expectAccessible } from './support/accessibility.ts';
import { test } from './support/fixtures.ts';
import { BROKEN, CART, commandCall, completionCall, editCall, SOUND } from './support/script.ts';

test('axe finds nothing serious in either theme', async ({ start, shop, model }) => {
  commitAll(shop.root);
  shop.edit(CART, SOUND, BROKEN);
  model.push(
    {
      reasoning: 'Hm.',
      text: 'Use `price`:\n\n```ts\nconst a: Item = f(1, "b"); // c\n```',
      calls: [commandCall('node tools/other.js')],
    },
    { calls: [editCall(BROKEN, SOUND), completionCall('Done.')] },
  );
  const app = await start();
  await expect(app.dialog('Trust “shop”?')).toBeVisible();
  await expectAccessible(app.page);
  await app.trust();
  await app.button('1 error').click();
  await expect(app.button('Send')).toBeVisible();
  await expectAccessible(app.page);

  await app.tab('New chat').click();
  await app.switchAutofixOn();
  await expect(app.approval).toBeVisible();
  await expectAccessible(app.page);
  await app.button('Reject').click();
  await expect(app.region('Autofix fixed “types”')).toBeVisible();
  await expectAccessible(app.page);

  await app.button('View diff').last().click();
  await expect(app.page.locator('.line-insert').first()).toBeAttached();
  await expectAccessible(app.page);
  const settings = await app.openSettings('Model');
  for (const tab of await settings.getByRole('tab').all()) {
    await tab.click();
    await expect(settings.getByText('Loading…')).toBeHidden();
    await expectAccessible(app.page, DIALOG);
  }
});

test('a crash in one panel leaves the others working, and it can be tried again', async ({ start, model }) => {
  model.push({ text: 'Still here.' });
  const app = await start();
  await app.trust();
  // Only the list of chats shows a time of day here.
  const mend = await app.page.evaluateHandle(() => {
    const sound = Object.getOwnPropertyDescriptors(Date.prototype);
    // oxlint-disable-next-line no-extend-native
    Date.prototype.toLocaleTimeString = () => {
      throw new Error('The clock is broken');
    };
    return () => void Object.defineProperties(Date.prototype, sound);
  });
  await app.send('Hello');
  const left = app.page.getByRole('complementary', { name: 'Projects and chats' });
  await expect(left.getByRole('alert')).toContainText('The clock is broken');
  await expect(app.feed).toContainText('Still here.');
  await expect(app.button('Green shop', left)).toBeVisible();
  await app.button('passed types').click();
  await expect(app.page.getByText('The command printed nothing.')).toBeVisible();
  await expectAccessible(app.page, 'aside');

  await mend.evaluate((run) => run());
  await app.button('Try again', left).click();
  await expect(app.region('Chats')).toContainText('Hello');

  // Only the palette cuts a key's name out of its code.
  await app.page.evaluate(() => {
    const sound = Reflect.get(String.prototype, 'replace');
    // oxlint-disable-next-line no-extend-native
    Object.assign(String.prototype, {
      replace(this: string, ...args: unknown[]) {
        if (args[0] === 'Key') throw new Error('The clock is broken');
        return Reflect.apply(sound, this, args) as string;
      },
    });
  });
  await app.page.keyboard.press('ControlOrMeta+K');
  await expect(app.page.getByRole('alert')).toContainText('This could not be shown');
  await app.button('Settings').click();
  await expect(app.dialog('Settings')).toBeVisible();
  expect(app.faults.splice(0).filter((fault) => !fault.includes('The clock is broken'))).toEqual([]);
});

test('panels resize and collapse, tabs close from the keyboard, and both are remembered', async ({ start }) => {
  const app = await start();
  await app.trust();
  const side = (name: string) => app.page.getByRole('complementary', { name });
  const width = async () => Math.round((await side('Builds and Git').boundingBox())?.width ?? 0);
  const first = await width();
  await app.page.getByRole('separator', { name: 'Builds and Git' }).press('ArrowLeft');
  await expect.poll(width).toBeGreaterThan(first + 20);
  const widened = await width();

  await app.button('passed types').click();
  await app.button('Open build.yml').click();
  await app.tab('build.yml').press('Delete');
  await expect(app.tab('types')).toBeFocused();
  await app.page.keyboard.press('ControlOrMeta+b');
  await app.button('Builds and Git').click();
  await expect(app.button('passed types', app.region('State of the builds'))).toBeVisible();

  await app.page.reload();
  await expect(app.page.getByRole('tablist', { name: 'Open tabs' }).getByRole('tab')).toHaveText(['New chat', 'types']);
  await expect(side('Projects and chats')).toBeHidden();
  await app.button('Builds and Git').click();
  await expect.poll(async () => Math.abs((await width()) - widened)).toBeLessThan(3);
});

test('at 480 px the sides are drawers, and the builds stay in sight', async ({ start, shop, model }) => {
  shop.edit(CART, SOUND, BROKEN);
  model.push({ calls: [commandCall(`node tools/other.js --name=${'long'.repeat(40)}`)] });
  const app = await start();
  await app.trust();
  await app.page.setViewportSize({ width: 480, height: 860 });
  await expect(app.button('failed types 1 error', app.region('State of the builds'))).toBeInViewport({ ratio: 1 });
  await app.send('Run it');
  for (const name of ['Approve', 'Reject', 'Stop', 'Mode: Auto', 'Settings']) {
    await expect(app.button(name)).toBeInViewport({ ratio: 1 });
  }

  await expectAccessible(app.page);
  await app.button('Builds and Git').click();
  await app.button('1 error', app.dialog('Builds and Git')).click();
  await expect(app.dialog('Builds and Git')).toBeHidden();
  await expect(app.button('Send')).toBeInViewport({ ratio: 1 });
  await app.button('Projects and chats').click();
  await app.button(/Run it/, app.dialog('Projects and chats')).click();
  await expect(app.dialog('Projects and chats')).toBeHidden();
  await expect(app.approval).toBeVisible();

  const settings = await app.openSettings('Model');
  for (const tab of await settings.getByRole('tab').all()) await expect(tab).toBeInViewport({ ratio: 1 });
  await app.page.keyboard.press('Escape');

  await app.page.setViewportSize({ width: 1360, height: 860 });
  await expect(app.button('Run types')).toBeInViewport({ ratio: 1 });
  await expect(app.button('Open a project')).toBeInViewport({ ratio: 1 });
});
