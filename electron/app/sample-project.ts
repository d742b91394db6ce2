import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { findProgram } from '../platform/find-program.ts';
import type { Environment } from '../platform/paths.ts';

const README = `# Split the bill

A sample for Greenloop, with one bug: a cent goes missing when the bill does not divide evenly.

1. See the build \`test\` fail in the panel at the right, and click it to read why.
2. Switch on "Autofix" under the message box, and watch the builds judge the model's fix.
3. Break \`src/split.js\` in your own editor, and save.

This folder is yours. Delete it to get a fresh one next time.
`;

const SOURCE = `/** Splits a bill in cents, so that no two shares differ by more than a cent. */
export function split(cents, people) {
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, () => share);
}
`;

const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from '../src/split.js';

test('an even bill gives equal shares', () => {
  assert.deepEqual(split(900, 3), [300, 300, 300]);
});

test('the first people pay the cents that are left over', () => {
  assert.deepEqual(split(1000, 3), [334, 333, 333]);
});
`;

/** Whoever has no Node gets the one that Greenloop runs on. */
async function buildFile(env: Environment): Promise<string> {
  const hasNode = (await findProgram('node', env)) !== undefined;
  const build = (name: string, args: string): string =>
    hasNode
      ? `  ${name}:\n    command: node ${args}\n`
      : `  ${name}:\n    command: ${JSON.stringify(`"${process.execPath}" ${args}`)}\n    env: { ELECTRON_RUN_AS_NODE: "1" }\n`;
  return `builds:\n${build('syntax', '--check src/split.js')}${build('test', '--test')}    needs: [syntax]\n`;
}

/** In the home folder, where the user's editor finds it. One that is already there stays as it is. */
export async function sampleProject(env: Environment): Promise<string> {
  const root = path.join(homedir(), 'greenloop-sample');
  if (existsSync(root)) return root;
  const files = {
    'README.md': README,
    'package.json': '{ "name": "split-the-bill", "private": true, "type": "module" }\n',
    'src/split.js': SOURCE,
    'test/split.test.js': TESTS,
    '.greenloop/build.yml': await buildFile(env),
  };
  const unfinished = await mkdtemp(`${root}-`);
  for (const [name, text] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(unfinished, name)), { recursive: true });
    await writeFile(path.join(unfinished, name), text);
  }
  await rename(unfinished, root);
  return root;
}
