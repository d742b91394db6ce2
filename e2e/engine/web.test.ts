import { expect, test } from 'vitest';
import { done } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { redirect, webSite } from '#e2e/support/web-site.ts';

test('the user is asked for a host, and again for the one that it redirects to', async () => {
  const other = await webSite({ '/': '<h1>Moved here</h1>' });
  const site = await webSite({ '/': redirect(`${other.url}/`) });
  const fetching = (url: string) => ({ calls: [{ name: 'web_fetch', input: { url } }] });
  const app = await TestApp.open({ files: {}, script: [fetching(site.url), fetching(other.url), done()] });
  const lastResult = () => app.model.requests.at(-1).messages.findLast(({ role }) => role === 'tool').text;
  const { chatId } = await app.call('chat.create', { mode: 'auto' });
  await app.call('chat.send', { chatId, text: 'Read the page' });

  const first = await app.waitFor('approval.requested');
  expect([first.rules, site.connections]).toEqual([[{ kind: 'host', host: site.host }], 0]);
  await app.call('chat.answer', { chatId, callId: first.callId, answer: 'approve' });

  const second = await app.waitFor('approval.requested', 2);
  expect([second.rules, other.connections]).toEqual([[{ kind: 'host', host: other.host }], 0]);
  expect(lastResult()).toContain(`${other.url}/ which was not requested`);
  await app.call('chat.answer', { chatId, callId: second.callId, answer: 'approve' });
  await app.waitFor('turn.ended');
  expect(lastResult()).toContain('# Moved here');
});
