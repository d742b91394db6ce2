import path from 'node:path';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { call, done, edit, write } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const SKILLS = {
  '.claude/skills/release/SKILL.md': '---\ndescription: Cuts a release\n---\nTag it first.',
  '.claude/skills/release/notes/steps.md': 'Step one',
  '.agents/skills/wipe/SKILL.md': '---\ndescription: Wipes\ndisable-model-invocation: true\n---\nWipe gently.',
  '.agents/skills/broken/SKILL.md': 'No front matter',
};
const read = (file) => call('read_file', { path: file });
const outputs = async (app) => (await app.logged('tool.finished')).map(({ output }) => output);

async function turn(app, chatId, ...replies) {
  const ended = (await app.logged('turn.ended', chatId)).length;
  app.model.push(...replies, { text: 'Finished.' });
  await app.call('chat.send', { chatId, text: 'Go on' });
  await app.waitFor('turn.ended', ended + 1);
}

test("the root's instructions go with every request, and a subfolder's come once", async () => {
  const app = await TestApp.open({
    files: {
      'AGENTS.md': 'Use tabs.',
      'CLAUDE.md': '@.env',
      '.env': 'A=hush',
      'api/AGENTS.md': 'Use spaces.',
      'api/a.txt': 'a',
      'ui/CLAUDE.md': 'Be kind.',
    },
  });
  const { chatId } = await app.call('chat.create', { mode: 'auto' });
  await turn(app, chatId, {
    calls: [call('list_files', { path: 'api' }), read('api/a.txt'), write('api/b.txt', 'b'), write('ui/c.txt', 'c')],
  });
  const [first, second] = app.model.requests;
  expect(first?.system).toMatch(/Use tabs\.[^]*protected file.*read_file/);
  expect(first?.system).not.toMatch(/hush|Use spaces/);
  expect(second?.system).toBe(first?.system);

  await app.restart();
  app.save({ 'AGENTS.md': 'Use commas.' });
  await turn(app, chatId, { calls: [read('api/b.txt')] });
  expect(app.model.requests.at(-1)?.system).toContain('Use commas.');
  const brought = (await outputs(app)).map((output) => /Use spaces|Be kind/.exec(output)?.[0]);
  expect(brought).toEqual([undefined, 'Use spaces', undefined, 'Be kind', undefined]);
});

test("a subfolder's instructions come again after a compaction", async () => {
  const app = await TestApp.open({ files: { 'api/AGENTS.md': 'Use spaces.', 'api/a.txt': 'a' } });
  const { chatId } = await app.call('chat.create', { mode: 'auto' });
  await turn(app, chatId, { calls: [read('api/a.txt')] });
  const tooLong = {
    error: { status: 400, code: 'context_length_exceeded', message: 'maximum context length exceeded' },
  };
  await turn(app, chatId, tooLong, { text: 'A summary.' }, { calls: [read('api/a.txt')] });
  expect(await app.logged('context.compacted')).toHaveLength(1);
  expect((await outputs(app)).map((output) => output.includes('Use spaces.'))).toEqual([true, true]);
});

test('the model sees a short list, and loads a skill and its files but nothing beside them', async () => {
  const app = await TestApp.open({ files: { ...SKILLS, 'a.txt': 'a' } });
  writeFiles(path.join(app.root, '..', 'data', 'skills', 'mine'), {
    'SKILL.md': '---\ndescription: Mine\n---\n',
    'more.md': 'More',
    '.env': 'A=hush',
  });
  const { chatId } = await app.call('chat.create', { mode: 'auto' });
  const uses = [
    { name: 'release' },
    { name: 'release', file: 'notes/steps.md' },
    { name: 'mine', file: 'more.md' },
    { name: 'release', file: '../../../a.txt' },
    { name: 'wipe' },
    { name: 'greenloop-config' },
  ];
  await turn(app, chatId, { calls: uses.map((input) => call('use_skill', input)) });
  expect(app.model.requests[0]?.system).toContain('- release: Cuts a release');
  expect(app.model.requests[0]?.system).not.toMatch(/Tag it|wipe|broken/);
  const expected = [
    /Tag it first[^]*notes\/steps\.md/,
    /^Step one$/,
    /^More$/,
    /outside the folder/,
    /no skill "wipe".*release/,
    /build\.parser/,
  ];
  expect(await outputs(app)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect((await app.call('skill.list', {})).faults).toMatchObject([
    { params: { file: '.agents/skills/broken/SKILL.md' } },
  ]);

  app.model.push({ calls: [call('use_skill', { name: 'mine', file: '.env' })] });
  await app.call('chat.send', { chatId, text: 'And the rest' });
  expect((await app.waitFor('approval.requested')).reason).toBe('protectedFile');
});

test('a picked skill is in the instructions, and the user hears when it is gone', async () => {
  const app = await TestApp.open({ files: SKILLS });
  const { chatId } = await app.call('chat.create', { mode: 'auto', skill: 'wipe' });
  await turn(app, chatId);
  expect(app.model.requests[0]?.system).toContain('Wipe gently.');
  app.save({ '.agents/skills/wipe/SKILL.md': '' });
  await turn(app, chatId, { calls: [call('list_files', {})] });
  expect(await app.logged('note')).toEqual([
    { type: 'note', failure: { code: 'skillGone', params: { name: 'wipe' } } },
  ]);
});

test('an autofix chat gets the instruction files, and no skills', async () => {
  const files = checkedProject({ ...SKILLS, 'AGENTS.md': 'Use tabs.', 'src/a.ts': 'BUG x\n' });
  const app = await TestApp.open({ files, script: [done(edit('src/a.ts', 'BUG x', 'mended'))] });
  await app.call('autofix.set', { enabled: true, warnings: false });
  await expect.poll(() => app.read('src/a.ts')).toBe('mended\n');
  const [request] = app.model.requests;
  expect(request?.system).toContain('Use tabs.');
  expect(JSON.stringify(request?.body)).not.toMatch(/use_skill|release/);
});
