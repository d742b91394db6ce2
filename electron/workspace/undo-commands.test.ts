import { symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { commitAll, git } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { entriesOf, TestWorkspace } from '#e2e/support/workspace.ts';
import { diffChanges } from './diffs.ts';

const FILES = {
  '.gitignore': '.env\ndist/\n*.log\n*.out\n',
  '.env': 'KEY=1\n',
  'src/a': 'a\n',
  'src/deep/b': 'b\n',
  notes: 'notes\n',
  'dist/bundle': 'built',
  'server.log': 'up\n',
  'report.out': 'old',
  '../outside/a': 'not ours\n',
};
const HUGE = 10 * 1024 * 1024 + 1;
const grow = (file) => `dd if=/dev/null of=${file} bs=1 seek=${HUGE} 2>/dev/null`;

function open() {
  const bench = new TestWorkspace(temporaryProject(FILES));
  bench.shell('mkdir empty && chmod 600 .env && ln -s notes link');
  return bench;
}

describe.skipIf(process.platform === 'win32')("a command's changes", () => {
  test.each([
    'chmod +x notes',
    'chmod 600 notes && echo more >> notes',
    'ln -s src/a new-link && ln -s nowhere dangling',
    'rm link',
    'ln -sf src/a link',
    'rm link && printf notes > link',
    'rm notes && ln -s ../outside/a notes',
    'rm -r src && ln -s ../outside src',
    'rm notes && mkdir -p notes/in && echo x > notes/in/x',
    'rm notes && mkdir notes',
    'rm -r src && echo x > src',
    'mkdir -p new/deep/er new/other',
    'mkdir -p empty/new && echo x > empty/new/x',
    'rmdir empty',
    'echo notes >> .gitignore && echo x >> notes',
    'echo notes >> .gitignore && rm notes',
    'echo hidden >> .gitignore && echo x > hidden',
    'echo src/ >> .gitignore && echo x >> src/deep/b && echo x > src/new',
    'echo new/ >> .gitignore && mkdir new && echo x > new/x',
    "echo '*' > src/.gitignore && echo x >> src/a && rm src/deep/b",
    'rm .gitignore',
    'echo KEY=2 > .env',
    'rm .env',
    grow('huge'),
    grow('notes'),
  ])('go back whole, and can be applied again: %s', async (command) => {
    const bench = open();
    const [before, outside] = [entriesOf(bench.root), entriesOf(path.join(bench.root, '..', 'outside'))];
    await bench.run(command);
    const after = entriesOf(bench.root);
    expect(await diffChanges(bench.workspace, ['turn'])).not.toEqual([]);
    expect((await bench.undo('turn', 'defer')).deferred).not.toEqual([]);
    expect(entriesOf(bench.root)).toEqual(after);
    const { changeSet, conflicts } = await bench.undo();
    expect([conflicts, entriesOf(bench.root)]).toEqual([[], before]);
    await bench.undo(changeSet);
    expect(entriesOf(bench.root)).toEqual(after);
    expect(entriesOf(path.join(bench.root, '..', 'outside'))).toEqual(outside);
  });

  test('go back whole after any series of commands', async () => {
    const name = fc.constantFrom('a', 'b', 'a/c', 'a/c/d');
    const step = fc.tuple(fc.constantFrom('echo 1 >', 'echo 22 >>', 'mkdir -p', 'rm -r', 'chmod u+x', 'ln -s x'), name);
    const script = fc.array(step, { maxLength: 4 }).map((steps) => steps.map((words) => words.join(' ')));
    const quietly = (steps) => `exec 2>/dev/null; ${[...steps, 'true'].join('; ')}`;
    await fc.assert(
      fc.asyncProperty(script, fc.array(script, { maxLength: 3 }), async (start, commands) => {
        const bench = new TestWorkspace(temporaryProject());
        // An empty folder that one command fills and a later one removes is not made again.
        bench.shell(quietly([...start, 'for d in a b a/c a/c/d; do touch $d/keep; done']));
        const before = entriesOf(bench.root);
        for (const command of commands) await bench.run(quietly(command));
        await bench.undo();
        expect(entriesOf(bench.root)).toEqual(before);
      }),
      { numRuns: 25 },
    );
  });

  test('to ignored output count only where no file may change', async () => {
    const command = 'echo new > report.out && mkdir src/dist && echo x > src/dist/x && echo down >> server.log';
    const usual = open();
    expect([await usual.run(command), usual.recorded()]).toEqual([[], []]);
    const banned = open();
    expect(await banned.run(`${command} && rm -r dist`, 'everything')).toEqual(['dist', 'server.log']);
    await banned.undo();
    expect(['report.out', 'src/dist', 'server.log'].map((file) => banned.read(file))).toEqual([
      'old',
      null,
      'up\ndown\n',
    ]);
  });

  test('to a huge file are reported as lost, and one that was moved is not deleted', async () => {
    const bench = open();
    bench.save({ changed: '', moved: '' });
    truncateSync(path.join(bench.root, 'changed'), HUGE);
    truncateSync(path.join(bench.root, 'moved'), HUGE + 1);
    await bench.run('echo x > changed && mv moved there');
    const after = entriesOf(bench.root);
    expect((await bench.undo()).lost).toEqual(['changed', 'moved', 'there']);
    expect(entriesOf(bench.root)).toEqual(after);
  });

  test('leave the mode and the link that the user has set since, and never go through a link', async () => {
    const bench = open();
    await bench.run('chmod 755 notes && ln -sf src/a link && rm src/a');
    bench.shell('chmod 700 notes && ln -sf .env link && rm -r src ../outside/a');
    symlinkSync('../outside', path.join(bench.root, 'src'));
    const mine = entriesOf(bench.root);
    expect((await bench.undo()).conflicts).toEqual(['link', 'src/a']);
    expect([entriesOf(bench.root), bench.read('../outside/a')]).toEqual([mine, null]);
  });

  test("in one package of a repository go back byte for byte, whatever git's settings and variables say", async () => {
    const top = temporaryProject({
      '.gitattributes': '* text=auto eol=lf filter=upper\n',
      'packages/one/a': 'one\r\ntwo\n',
      'packages/two/b': 'b',
    });
    commitAll(top);
    git(top, 'config', 'core.autocrlf', 'true');
    git(top, 'config', 'filter.upper.clean', 'tr a-z A-Z');
    const bench = new TestWorkspace(path.join(top, 'packages/one'), temporaryProject());
    git(bench.root, 'init', 'nested');
    vi.stubEnv('GIT_DIR', path.join(top, '.git'));
    vi.stubEnv('GIT_INDEX_FILE', path.join(top, '.git/index'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const before = entriesOf(top);
    await bench.run('echo x > a && echo x > nested/new');
    bench.save({ '../two/b': 'mine' });
    await bench.undo();
    expect(entriesOf(top)).toEqual({ ...before, 'packages/two/b': expect.any(String) });
    expect(bench.read('../two/b')).toBe('mine');
  });
});
