import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { chatting } from '#e2e/support/chatting.ts';
import { call, done, edit, execute, held, write } from '#e2e/support/replies.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const lastMessage = (app) => app.model.requests.at(-1).messages.at(-1).text;
const newTask = (mode, message = 'Do the part') => ({ calls: [call('new_task', { mode, message })] });

test('questions pause any mode, come back after a restart, and their answers reach the model', async () => {
  const questions = [
    { question: 'Which?', options: ['A', ' A ', 'B'], multiple: true },
    { question: 'Name?', options: null },
  ];
  const { app, chatId, waitFor } = await chatting([{ calls: [call('ask_followup_question', { questions })] }, done()], {
    mode: 'unrestricted',
  });
  const { callId, card } = await waitFor('card.opened');
  expect(card.questions.map(({ options }) => options)).toEqual([['A', 'B'], []]);
  expect(app.notices).toMatchObject([{ kind: 'cardWaiting' }]);
  await app.restart();
  const answer = (answers) => app.call('chat.answerCard', { chatId, callId, answer: { kind: 'answers', answers } });
  await expect(answer([['A']])).rejects.toThrow('does not fit');
  await answer([['A', 'B'], ['Ёж']]);
  await waitFor('turn.ended');
  expect(lastMessage(app)).toBe('Which?\nAnswer: A; B\n\nName?\nAnswer: Ёж');
});

test('a stricter mode is taken at once, and a freer one only with a yes that no rule can give', async () => {
  const to = (mode) => ({ calls: [call('switch_mode', { mode, reason: 'Because' })] });
  const { app, chatId, waitFor, summary } = await chatting([to('auto'), to('full'), done()], { mode: 'unrestricted' });
  const request = await waitFor('approval.requested');
  expect(request).toMatchObject({ reason: 'freerMode', rules: [] });
  expect(summary().mode).toBe('auto');
  await app.call('chat.answer', { chatId, callId: request.callId, answer: 'approve' });
  await waitFor('turn.ended');
  expect(summary().mode).toBe('full');
});

test('run_builds answers with the problems of the files as they are, and a claim after red builds is not taken', async () => {
  const { app, logged, waitFor } = await chatting(
    [
      done(write('src/a.ts', 'BUG fresh\n'), call('run_builds', {})),
      { calls: [call('run_builds', { builds: ['nope'] })] },
      { text: 'Red.' },
    ],
    { files: checkedProject({ 'src/ok.ts': '' }) },
  );
  expect((await waitFor('turn.ended')).ending.kind).toBe('replied');
  expect((await logged('tool.finished'))[1].output).toMatch(/check: failed\nsrc\/a.ts:1:1.*Found fresh/);
  expect(lastMessage(app)).toBe('There is no build "nope". The builds are: check.');
});

test('a cheat in an ordinary turn is listed, and stays', async () => {
  const { app, waitFor } = await chatting([done(edit('a.ts', 'let', '// @ts-ignore\nlet'))], {
    files: { 'a.ts': 'let a: number = "";\n' },
  });
  expect((await waitFor('turn.ended')).cheats).toMatchObject([{ kind: 'suppression', subject: 'a.ts', line: 1 }]);
  expect(app.read('a.ts')).toContain('@ts-ignore');
});

test('the user can stop a command and let the turn go on', async () => {
  const { app, chatId, waitFor } = await chatting([{ calls: [execute('node hang.cjs')] }, done()], {
    mode: 'full',
    files: { 'hang.cjs': 'console.log("up"); setInterval(() => {}, 1000)' },
  });
  await expect.poll(async () => (await app.call('chat.load', { chatId })).draft.output).toContain('up');
  await app.call('chat.stopCommand', { chatId });
  expect((await waitFor('turn.ended')).ending.kind).toBe('completed');
  expect(lastMessage(app)).toMatch(/^Stopped before it finished/);
});

describe('a subtask', () => {
  test("has a fresh context, borrows the lease, and its edits and tokens are its parent's", async () => {
    const { app, chatId, waitFor, summary } = await chatting([
      { calls: [edit('a.txt', 'one', 'uno')] },
      newTask('auto'),
      { calls: [write('b.txt', 'dos\n'), call('attempt_completion', { result: 'Wrote b.' })] },
      done(),
    ]);
    const { changes } = await waitFor('turn.ended');
    expect(app.model.requests[2].messages).toEqual([{ role: 'user', text: 'Do the part' }]);
    expect(lastMessage(app)).toBe('Wrote b.');
    expect(summary().usage.requests).toBe(4);
    expect(changes.files.map((file) => file.path)).toEqual(['a.txt', 'b.txt']);
    await app.call('chat.undo', { chatId, changeSet: changes.id });
    expect(existsSync(path.join(app.root, 'b.txt'))).toBe(false);
  });

  test('is never freer than its parent, and its card and its parent both survive a restart', async () => {
    const { app, waitFor, summary } = await chatting([newTask('unrestricted'), done(execute('node -v')), done()]);
    const child = (await waitFor('card.opened')).card.chatId;
    const { callId } = await waitFor('approval.requested', 1, child);
    await app.restart();
    expect(summary().activity).toEqual({ kind: 'waitingForSubtask', chatId: child });
    expect(summary(child)).toMatchObject({ mode: 'auto', activity: { kind: 'waitingForAnswer' } });
    await app.call('chat.answer', { chatId: child, callId, answer: 'approve' });
    expect((await waitFor('turn.ended')).ending.kind).toBe('completed');
  });

  test('follows its parent into a stricter mode', async () => {
    const reply = held({ calls: [write('b.txt', 'x')] });
    const { app, chatId, waitFor } = await chatting([newTask('auto'), reply]);
    const child = (await waitFor('card.opened')).card.chatId;
    await app.call('chat.setMode', { chatId, mode: 'manual' });
    reply.release();
    expect((await waitFor('approval.requested', 1, child)).reason).toBe('mode');
  });

  test.for(['stop', 'quit'])('ends with its parent at a %s, and the chat can go on', async (how) => {
    const { app, chatId, waitFor, logged } = await chatting([newTask('auto'), held(), { text: 'Again.' }]);
    const child = (await waitFor('card.opened')).card.chatId;
    await expect.poll(() => app.model.requests.length).toBe(2);
    await (how === 'stop' ? app.call('chat.stop', { chatId }) : app.restart());
    expect(await logged('turn.ended', child)).toHaveLength(1);
    expect(await logged('tool.finished')).toMatchObject([{ status: 'interrupted' }]);
    await app.call('chat.retry', { chatId });
    expect((await waitFor('turn.ended', 2)).ending.kind).toBe('replied');
  });

  test('cannot delegate for ever', async () => {
    const { app, waitFor } = await chatting(({ messages, tools }) =>
      messages.length === 1 && tools.includes('new_task') ? newTask('auto') : { text: 'Leaf.' },
    );
    await waitFor('turn.ended');
    expect(app.view.chats).toHaveLength(3);
  });
});

describe('a message', () => {
  test('brings the files that it mentions, but no secret, nothing from outside and nothing in code', async () => {
    const files = {
      'мои файлы/я.txt': 'яблоко\r\n',
      '.env': 'TOKEN=hush',
      'b.txt': 'quoted',
      '../out.txt': 'outside',
      'dot.png': Buffer.from(PIXEL, 'base64'),
    };
    const text =
      'See @a.txt, @"мои файлы/я.txt" (@dot.png) @.env @../out.txt `@b.txt` me@b.txt @nobody\n```\n@b.txt\n```';
    const { app, waitFor } = await chatting([done()], { files, text });
    await waitFor('turn.ended');
    expect(await waitFor('user')).toMatchObject({ text, images: [{ mediaType: 'image/png' }] });
    expect(lastMessage(app)).toMatch(/1 \| one[^]*1 \| яблоко[^]*protected/);
    expect(lastMessage(app)).not.toMatch(/hush|quoted|outside/);
  });

  test('keeps its images, and refuses what is none', async () => {
    const { app, chatId, waitFor } = await chatting([done()], { text: '', images: [PIXEL] });
    const [{ id }] = (await waitFor('user')).images;
    expect(await app.call('chat.image', { id })).toEqual({ url: `data:image/png;base64,${PIXEL}` });
    await expect(app.call('chat.image', { id: '../project.db' })).rejects.toThrow('no longer exists');
    await expect(app.call('chat.send', { chatId, text: 'x', images: [btoa('<svg/>')] })).rejects.toThrow('not a PNG');
    await expect(app.call('chat.send', { chatId, text: ' ' })).rejects.toThrow('empty');
  });

  test('can be edited while it waits', async () => {
    const reply = held();
    const { app, chatId, waitFor, summary } = await chatting([reply, done()]);
    await app.call('chat.send', { chatId, text: 'Draft' });
    const [{ id: messageId }] = summary().queue;
    await app.call('chat.editQueued', { chatId, messageId, text: 'Final' });
    reply.release();
    expect((await waitFor('user', 2)).text).toBe('Final');
    await expect(app.call('chat.editQueued', { chatId, messageId, text: 'Late' })).rejects.toThrow('already been sent');
  });
});
