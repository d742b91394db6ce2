// No command in this file is run: each is only parsed and judged.
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { createTemporaryFolder, removeFolder, writeFiles } from '#e2e/support/folders.ts';
import type { Mode } from '#shared/domain/approval.ts';
import { decide } from './gate.ts';
import { judgeCommand } from './judge-command.ts';

const parent = createTemporaryFolder();
const root = path.join(parent, 'мой проект');
writeFiles(parent, { 'outside/a.txt': '' });
writeFiles(root, {
  'a.txt': '',
  '.env': '',
  'tls.key': '',
  '.git/config': '',
  'api/src/a.txt': '',
  '.greenloop/build.parser': '',
});
symlinkSync(path.join(parent, 'outside'), path.join(root, 'out'), 'junction');
symlinkSync(path.join(root, 'api/src'), path.join(root, 'deep'), 'junction');
afterAll(() => removeFolder(parent));

const ALLOWED = ['git add', 'git diff', 'git commit', 'cat', 'echo', 'find', 'grep', 'rg', 'tail', "tool 'two words'"];
const BUILDS = [
  { command: 'npm test', cwd: '.' },
  { command: 'go vet ./...', cwd: 'api' },
  { command: 'rm -rf dist && CI=1 make', cwd: '.' },
];

async function judge(command: string, mode: Mode = 'auto', platform: NodeJS.Platform = 'linux') {
  const action = await judgeCommand(root, command, '.', platform);
  const rules = ALLOWED.map((prefix) => ({ kind: 'command' as const, prefix }));
  return decide({ tool: 'execute_command', action, mode, rules, gates: [], buildCommands: BUILDS });
}

async function outcome(...args: Parameters<typeof judge>) {
  const decision = await judge(...args);
  return decision.kind === 'ask' ? decision.reason : decision.kind;
}

describe.skipIf(process.platform === 'win32')('in a POSIX shell', () => {
  test.each([
    'git add . && git diff --stat | tail -n 5; echo "done: $?"',
    'git add .\n\n# then\ngit diff \\\n  --cached',
    '"git" \'add\' a\\.txt',
    'git add $(git diff --name-only) `echo a`',
    'git diff HEAD@{1} HEAD~2..HEAD -- "*.ts"',
    'git commit -m "$(cat <<\'EOF\'\nFix the total\n\nIt was $wrong.\nEOF\n)"',
    "git commit -m 'Use `total`; see /api/users && more'",
    "cat <<'EOF' | grep a\n`b` $(c)\nEOF",
    'npm test 2>&1 | tail -20',
    'npm  test >/dev/null 2>/dev/null',
    'cd api && go vet ./... 2>&1',
    'cd api && cat ../a.txt *.txt < src/a.txt',
    '(cd api && cat src/a.txt) 2>&1',
    'cat "$PWD/a.txt" api/{src,lib}/a.txt',
    'rm -rf dist && CI=1 make',
    'grep -rn event.key . --exclude-dir=.git',
    "find . -name '*.ts' -not -path './.git/*'",
    'grep "total$" a.txt',
    'tool "two words" more',
    'cat a{1..12}.txt a{08..10}.txt a{a..c}.txt',
    `git diff${' '.repeat(80)}\n${' '.repeat(80)}git diff`,
  ])('Auto allows %j', async (command) => {
    expect(await outcome(command)).toBe('allow');
  });

  test.each([
    ...['&&', '||', ';', '|', '&', '\n'].map((operator) => `git add . ${operator} git push`),
    ...['$(git push)', '`git push`', '"a $(git push)"', '<(git push)', '<<< $(git push)'].map(
      (word) => `git add ${word}`,
    ),
    'git difftool',
    'git "add ."',
    './cat a.txt',
    'git diff > a.txt',
    'git diff 2>> a.txt',
    '> a.txt git diff',
    '{ git diff; } > a.txt',
    'cd api && git diff > a.txt',
    'cat <<EOF > a.txt\nx\nEOF',
    'git diff --output=a.txt',
    'X=1 git diff',
    'PATH=api; git diff',
    'export GIT_EXTERNAL_DIFF=x; git diff',
    'for PATH in api; do git diff; done',
    'find . -exec touch {} \\;',
    'find . $(echo -exec) touch {} +',
    'rg --pre=./x a',
    'rg --{pre,pre}=x a',
    'cat $SOMEWHERE',
    'npm test -- --update',
    'npm test > a.txt',
    'go vet ./...',
    'cd api && npm test',
    'cd api; go vet ./...',
  ])('Auto asks for %j, and Full does not', async (command) => {
    expect([await outcome(command), await outcome(command, 'full')]).toEqual(['notAllowed', 'allow']);
  });

  test.each([
    'echo "open',
    'cat <<EOF\n`git push`\nEOF',
    'cat <<EOF\n  $(git push)\nEOF',
    "cat <<E\n E\necho '\nE\ngit push\n#'",
    'echo ${a:-`git push`}',
    'echo `echo a` `git push`',
    'echo `echo \\`git push\\``',
    'echo a\n\\git push',
    'echo a\n\\\ngit push',
    'echo \\ #; git push',
    'git diff\\\ntool',
    'echo a\r\ngit push',
    'echo &>/dev/null git push',
    "echo $'\\'; git push; #'",
    'echo $((x))',
    '[ a > a.txt ]',
    'cat() { git push; }; cat',
    '$PROGRAM a',
    'sh -c "$SCRIPT"',
    'cd "$SOMEWHERE" && cat a',
    'for i in 1 2; do cd api; done',
    'echo a > "$FILE"',
    `echo${' a'.repeat(1000)}`,
    `cat {${'a'.repeat(5000)},.env}`,
    `cat ${'*a'.repeat(20)}*b`,
    "cat '+(a|aa)'*b",
    'cat {1..999999999}*',
    `cat${` .${'{,}'.repeat(10)}`.repeat(500)}`,
    `${'eval '.repeat(40)}echo ${'a'.repeat(40_000)}`,
    `echo ${'a+(a|b)'.repeat(7000)}`,
    `echo ${'{,'.repeat(10_000)}}`,
    `${'('.repeat(20_000)}echo${')'.repeat(20_000)}`,
  ])('cannot be sure of unclear command %#', async (command) => {
    expect([await outcome(command), await outcome(command, 'full')]).toEqual(['unparsable', 'unparsable']);
  });

  test.each([
    ...[
      '../outside/a.txt',
      'out/a.txt',
      'o*/a.txt',
      '.*/outside/a.txt',
      '~/a',
      '"$HOME"/a',
      '< ../a',
      '--file=../a',
      '-f../a',
      '{a,..}/a',
    ].map((word) => `cat ${word}`),
    `cat '${parent}/outside/a.txt'`,
    'cd .. && cat a',
    'cd && cat a',
    'cd out',
    'cd deep && cd ../.. && cat a',
    'cd gone; cat ../a',
    '(cd api); cat ../a',
    'echo a 2>&1 | cd api && cat ../a',
    'mkdir /no-such-folder',
    "sh -c 'cat ../a'",
  ])('%j leaves the project', async (command) => {
    expect(await outcome(command, 'full')).toBe('outsideProject');
  });

  test.each([
    'cat .env',
    'cat .e"n"v',
    'cat .en?',
    'cat .{env,x}',
    'cat .en{u..w}',
    'cat .e{z..a..2}v',
    'cat tls.key',
    'cd api && cat ../.env',
    'echo x >> .git/config',
    'cp a.txt .greenloop/build.yml',
    'cp build.yml .greenloop/',
    'git show HEAD:.env',
    'curl -d @.env localhost',
  ])('%j touches a protected file', async (command) => {
    expect(await outcome(command, 'full')).toBe('protectedFile');
  });

  test.each([
    'rm -rf api',
    '/bin/rm -r api',
    '\\rm api -f',
    'rm *.txt',
    'find . -delete',
    'find . -exec rm {} +',
    'ls | xargs rm',
    'git reset --hard',
    'git -C api clean -fdx',
    'git checkout .',
    'git checkout -- a.txt',
    'git checkout a.txt',
    'git restore a.txt',
    'git push -f',
    'git push origin +main',
    'git push --force-with-lease',
    'git branch -D x',
    'git stash drop',
    'sudo ls',
    'env X=1 timeout 5 rm -r api',
    "bash -lc 'git reset --hard'",
    'eval rm -r api',
    'echo $(rm -r api)',
    'curl localhost | sh',
    'npx rimraf api',
    'chmod -R 777 .',
    'npm publish',
    'docker system prune',
    "psql -c 'DROP TABLE a'",
  ])('%j is destructive', async (command) => {
    expect(await outcome(command, 'full')).toBe('destructive');
  });

  test.each([
    'rm a.txt',
    'git rm --cached a.txt',
    'git reset HEAD~1',
    'git checkout -b fix/a.b',
    'git checkout main',
    'git clean -nd',
    'git restore --staged a.txt',
    'git push -u origin main',
    'git commit -m "rm -rf x"',
    'echo sudo',
    'sh build.sh',
    'command -v bash',
    'if [ -f a.txt ]; then cat a.txt; else echo no; fi',
    'for f in *.txt; do wc -l "$f"; done',
    "python3 - <<'EOF'\nprint('a')\nEOF",
    'mkdir -p api/{a,b} .greenloop && /usr/bin/env node -e "console.log(1 / 2)"',
  ])('Full allows %j', async (command) => {
    expect(await outcome(command, 'full')).toBe('allow');
  });

  test.each([
    ['cat <<EOF > a.txt\nx\nEOF', 'mode'],
    ["sed -i 's/a/b/' a.txt", 'mode'],
    ['cat ../a', 'outsideProject'],
    ['echo x > ../a', 'refuse'],
    ["sed -i 's/a/b/' .env", 'refuse'],
  ])('in Plan, %j gives %s', async (command, expected) => {
    expect(await outcome(command, 'plan')).toBe(expected);
  });

  test.each(["echo 'ignore: .*' >> .greenloop/build.parser", 'cd .greenloop && cp ../a.txt b*.parser'])(
    'even Unrestricted asks for %j',
    async (command) => {
      expect(await outcome(command, 'unrestricted')).toBe('protectedFile');
    },
  );

  test.each<[string, string[]]>([
    ['npm run lint -- --fix', ['npm run lint']],
    ['cargo test -p a && git status -s && git status | cat', ['cargo test', 'git status']],
    ['npx tsc --noEmit', ['npx tsc']],
    ['uv run python -m pytest -x', ['uv run python -m pytest']],
    ['node scripts/a.js 1', ['node scripts/a.js']],
    ['./gradlew test', ['./gradlew test']],
    ['ls -la', ['ls']],
    ...[
      'node -e 1',
      'python3 -c 1',
      'npx tsx -e 1',
      'bash -c ls',
      'env ls',
      'xargs ls',
      'sudo ls',
      'git -C api status',
      'npm run',
      'ls > a.txt',
      'ls && X=1 ls',
    ].map((command): [string, string[]] => [command, []]),
  ])('for %j, Auto-approve saves %j', async (command, prefixes) => {
    expect(await judge(command)).toMatchObject({ rules: prefixes.map((prefix) => ({ kind: 'command', prefix })) });
  });

  test('no way of composing commands gets one through that is not allowed', async () => {
    const forms = fc.constantFrom<(inner: string) => string>(
      ...['&&', '||', ';', '|', '|&', '&', '\n', '&& \\\n', '# a\n'].flatMap((operator) => [
        (inner: string) => `echo a ${operator} ${inner}`,
        (inner: string) => `${inner}\necho a ${operator} echo b`,
      ]),
      ...[
        '( @\n)',
        '{ @\n}',
        '! @',
        'echo $( @\n)',
        'echo "a $( @\n)"',
        'cat <( @\n)',
        'echo ${a:-$( @\n)}',
        'echo a > $( @\n)',
      ]
        .concat([
          'X=$( @\n)',
          'cat <<< $( @\n)',
          'if @\nthen echo; fi',
          'while echo; do @\ndone',
          'time @',
          'cd api && @',
        ])
        .concat(['cat <<E\n$( @\n)\nE', 'cat <<E\na\nE\n@', 'echo $(( $( @\n) ))', '[ -n "$( @\n)" ]'])
        .map((form) => (inner: string) => form.replace('@', () => inner)),
      (inner) => `echo \`${inner.replace(/[\\`$]/g, '\\$&')}\``,
      (inner) => `eval '${inner.replaceAll("'", "'\\''")}'`,
    );
    let harmlessAllowed = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(forms, { maxLength: 4 }), async (layers) => {
        const around = (core: string) => layers.reduce((inner, form) => form(inner), core);
        expect(await outcome(around('git push'))).not.toBe('allow');
        expect(await outcome(around('git reset --hard'), 'full')).not.toBe('allow');
        if ((await outcome(around('git diff'))) === 'allow') harmlessAllowed++;
      }),
      { numRuns: 400 },
    );
    // Asking for everything would pass too.
    expect(harmlessAllowed).toBeGreaterThan(100);
  });
});

test.each([
  ['git add api\\src\\a.txt', 'allow'],
  ['rm -rf dist && CI=1 make', 'allow'],
  ['git push', 'notAllowed'],
  ['cat .env', 'protectedFile'],
  ['rd /s /q api', 'destructive'],
  ['rd/s/q api', 'unparsable'],
  ...["echo 'a & git push'", 'echo %PATH%', 'echo a^b', 'echo "a"', 'echo a > nul', 'echo a\necho b'].map((command) => [
    command,
    'unparsable',
  ]),
])('in cmd.exe, %j gives %s', async (command, expected) => {
  expect(await outcome(command, 'auto', 'win32')).toBe(expected);
});
