import { expect, test } from 'vitest';
import { agentChat } from '#e2e/support/agent-chat.ts';

/** How the gate meets each request: `free`, `refused`, or the reason of its card. */
async function meet(mode, asks) {
  const { app, agent, answer } = await agentChat({ prompts: [asks.map((ask) => ({ ask }))] }, { mode });
  const answers = () => agent.saw('session/request_permission');
  const met = [];
  for (let cards = 0; met.length < asks.length; ) {
    const asked = async () => (await app.logged('approval.requested'))[cards];
    await expect.poll(async () => answers().length > met.length || (await asked()) !== undefined).toBe(true);
    const card = await asked();
    const given = answers()[met.length];
    met.push(given ? (given.outcome.optionId === 'allow_once' ? 'free' : 'refused') : card.reason);
    if (!given) await answer(++cards, 'reject');
    await expect.poll(() => answers().length).toBeGreaterThanOrEqual(met.length);
  }
  return met;
}

test.each([
  [
    'full',
    [
      [{ kind: 'execute', title: 'Tidy', rawInput: 'git reset --hard' }, 'destructive'],
      [{ kind: 'execute', title: 'Tidy', rawInput: ['git', 'reset', '--hard'] }, 'destructive'],
      [{ kind: 'execute', title: 'Tidy', rawInput: { code: 'git reset --hard' } }, 'unparsable'],
      [{ title: 'shell', rawInput: { command: 'git reset --hard' } }, 'destructive'],
      [{ kind: 'other', title: 'save', rawInput: { path: '.env', content: '' } }, 'protectedFile'],
      [{ kind: 'other', title: 'save', locations: [{ path: '../outside.txt' }] }, 'outsideProject'],
      [{ kind: 'edit', rawInput: { file: '.env' } }, 'protectedFile'],
      [{ kind: 'read', rawInput: { paths: ['../outside.txt'] } }, 'outsideProject'],
      [{ kind: 'search', rawInput: { pattern: 'x' }, locations: [{ path: '..' }] }, 'outsideProject'],
      [{ kind: 'edit', title: 'Write to `.env`' }, 'protectedFile'],
      [{ kind: 'delete', title: 'Clean up' }, 'unparsable'],
      [{ kind: 'edit', title: 'Applying changes' }, 'unparsable'],
      [{ kind: 'edit', title: 'Applying changes', locations: [{ path: 'a.txt' }] }, 'free'],
      [{ title: 'shell', rawInput: { command: 'git status' } }, 'free'],
      [{ kind: 'other', title: 'mcp__site__open', rawInput: { path: '/users' } }, 'free'],
    ],
  ],
  [
    'plan',
    [
      [{ kind: 'edit', title: 'Applying changes' }, 'refused'],
      [{ kind: 'delete', title: 'Clean up' }, 'refused'],
      [{ kind: 'execute', rawInput: { code: 'ls' } }, 'mode'],
      [{ title: 'shell', rawInput: { command: 'git status' } }, 'mode'],
      [{ kind: 'read', title: 'Read a.txt' }, 'free'],
      [{ kind: 'read', title: 'Reading the files' }, 'notAllowed'],
    ],
  ],
])('in %s, a request in a form of its own follows the mode table too', async (mode, rows) => {
  const met = await meet(
    mode,
    rows.map(([ask]) => ask),
  );
  expect(rows.map(([ask], index) => [ask, met[index]])).toEqual(rows);
});
