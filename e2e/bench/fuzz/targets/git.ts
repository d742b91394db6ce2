import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { scrubbedEnvironment } from '#e2e/support/environment.ts';
import { git, writeFiles } from '#e2e/support/folders.ts';
import { initRepository } from '#e2e/support/git.ts';
import { gitFailure } from '../../../../electron/git/failures.ts';
import { readCommitDetails } from '../../../../electron/git/history.ts';
import { applyPatch } from '../../../../electron/git/hunks.ts';
import { GitError, runGit, runGitForBytes } from '../../../../electron/git/run-git.ts';
import { hasSecretName, holdsSecret, withoutPasswords } from '../../../../electron/git/secrets.ts';
import { readStatus } from '../../../../electron/git/status.ts';
import { defineTarget, type MakeTarget, samplesOf } from '../target.ts';

/** What Linux takes as a name, and git too. */
function fileName(text: string): string {
  return `${text
    .replace(/[\0/\\]|\.git/gi, '_')
    .slice(0, 50)
    .toWellFormed()}_`;
}

/** Only git writes what these parsers read, so the text becomes a file's name, its content and a commit's message. */
export const gitOutput: MakeTarget = (folder) => {
  const cwd = path.join(folder, 'project');
  writeFiles(cwd, { start: '' });
  initRepository(cwd);
  const repository = { cwd, env: scrubbedEnvironment(folder), gitFolder: path.join(cwd, '.git'), prefix: '' };
  const texts = [
    '1 .M N... 100644 a b.txt\n\n# branch.head main\r\n? c\n',
    '@@ -1,2 +1 @@\n--- a\n+++ b\n\\ No newline at end of file\n+a\n-b',
    'HEAD -> main, tag: v1\n:100644 100644 a b R100\n"a" -> b\ndiff --git a b\n',
  ];
  return defineTarget({
    samples: texts.map((text) => ({ text, original: text })),
    inputs: 100,
    async parse({ text, original }) {
      const [name, renamed] = [fileName(text), `${fileName(text)} 2`];
      git(cwd, 'rm', '-rfq', '--ignore-unmatch', '.');
      writeFiles(cwd, { [name]: original });
      git(cwd, 'add', '--all');
      const message = `Subject\n\n${text.replaceAll('\0', '')}`;
      const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=verbatim', '--file=-'];
      await runGit(commit, { ...repository, input: message });
      const details = await readCommitDetails(repository, 'HEAD');
      git(cwd, 'mv', '--', name, renamed);
      writeFiles(cwd, { [renamed]: text, [`${name} 3`]: '' });
      const { entries } = await readStatus(repository);
      const { stdout: patch } = await runGitForBytes(['diff-files', '--patch', '--unified=0', '--text'], repository);
      rmSync(path.join(cwd, `${name} 3`));
      return { name, message, details, entries, patched: applyPatch(Buffer.from(original), patch) };
    },
    check({ name, message, details, entries, patched }, { text }) {
      const listed = entries.map((entry) => [entry.oldPath, entry.path]);
      const expected = [
        [name, `${name} 2`],
        [undefined, `${name} 3`],
      ];
      assert.deepEqual(listed, expected, 'the status names each file');
      const isNamed = details.count === 0 || details.files.some((file) => file.path === name);
      assert.ok(isNamed && details.commit.subject === 'Subject', 'a commit names its file');
      assert.equal(details.body, message.slice('Subject'.length).trim(), 'a message comes back whole');
      assert.equal(patched.toString(), text, 'a patch gives the new text');
    },
  });
};

export const gitSecrets: MakeTarget = () =>
  defineTarget({
    samples: samplesOf(
      "fatal: unable to access 'https://user:word@example.invalid/a.git/': no\nerror: Unable to create 'a.lock': File exists",
      '\x1b[31m ! [rejected] main -> main (fetch first)\r\nfatal: write error: No space left on device',
      '+password = "one two three"\n+//registry/:_authToken = abc\n-----BEGIN PUBLIC KEY-----\nsk-a',
      'config/service-account.prod.json',
    ),
    inputs: 4000,
    longest: 256_000,
    parse: ({ text }) => ({
      failure: gitFailure(new GitError([], 1, text)),
      secret: [hasSecretName(text.slice(0, 4096)), holdsSecret(text), withoutPasswords(text)],
    }),
    check({ failure }, { text }) {
      assert.ok(String(failure.params?.detail).length <= 20_001, "git's words are cut");
      assert.ok(holdsSecret(`${text}\n-----BEGIN PRIVATE KEY-----`), 'no text hides the key after it');
      assert.ok(!withoutPasswords(`${text}\ntoken=swordfish`).endsWith('swordfish'), 'a password is hidden');
    },
  });
