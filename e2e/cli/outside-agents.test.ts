import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli } from '#e2e/support/cli.ts';
import { nodeCommand } from '#e2e/support/fake-agent.ts';
import { temporaryProject } from '#e2e/support/project.ts';

const OUTSIDER = path.join(import.meta.dirname, '..', 'agents', 'outside-agent.ts');
const outsider = (style) => ['--agent-command', nodeCommand(OUTSIDER, style)];
const oneshot = (code) => [
  '--agent-oneshot',
  nodeCommand(path.join(temporaryProject({ 'once.cjs': code }), 'once.cjs')),
];

async function greenloop(command, ...args) {
  const root = temporaryProject(checkedProject({ 'src/a.ts': 'BUG x\n' }));
  const { exitCode, stdout, stderr } = await runCli([command, root, ...args, '--json']);
  return { exitCode, stderr, json: JSON.parse(stdout), text: readFileSync(path.join(root, 'src/a.ts'), 'utf8') };
}

test('an agent that names its file only in a title fixes a build, and what is not understood is not printed', async () => {
  const { exitCode, text, stderr } = await greenloop('fix', ...outsider('lives'));
  expect([exitCode, text]).toEqual([0, 'fine x\n']);
  expect(stderr).not.toMatch(/news_from|Error handling/);
});

test('an agent that dies after a good edit is reported, and the builds still judge the edit', async () => {
  const { exitCode, json, stderr } = await greenloop('fix', ...outsider('dies'));
  expect([exitCode, json.tasks[0].outcome]).toEqual([0, 'fixed']);
  expect(json.notes).toEqual([expect.stringMatching(/status: 3.*\nOut of memory/)]);
  expect(stderr).toContain('Out of memory');
});

test('a one-shot command that gives its error on stdout has it in the message', async () => {
  const { exitCode, json } = await greenloop('fix', ...oneshot('console.log("Not logged in"); process.exitCode = 1'));
  expect([exitCode, json.error.message]).toEqual([2, expect.stringMatching(/status: 1.*\nNot logged in$/)]);
});

test('a one-shot command under rigor is unfinished, and the user is told why', async () => {
  const sneak = oneshot('require("fs").writeFileSync("src/a.ts", "fine")');
  const { exitCode, stderr, text } = await greenloop('run', '--rigor', 'full', '--prompt', 'Go', ...sneak);
  expect([exitCode, text, stderr]).toEqual([1, 'BUG x\n', expect.stringContaining('cannot record the stages')]);
});
