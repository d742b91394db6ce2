// No command is run: each is only parsed and judged.
import assert from 'node:assert/strict';
import path from 'node:path';
import { writeFiles } from '#e2e/support/folders.ts';
import type { Mode } from '#shared/domain/approval.ts';
import type { Action } from '../../../../electron/permissions/action.ts';
import { decide } from '../../../../electron/permissions/gate.ts';
import { judgeCommand } from '../../../../electron/permissions/judge-command.ts';
import { withSyntaxTree } from '../../../../electron/syntax/parse.ts';
import { defineTarget, type MakeTarget, samplesOf } from '../target.ts';

const COMMANDS = samplesOf(
  'git add . && git diff --stat | tail -n 5; echo "done: $?"',
  'git add .\n\n# then\ngit diff \\\n  --cached',
  'git commit -m "$(cat <<\'EOF\'\nFix the total\n\nIt was $wrong.\nEOF\n)"',
  "python3 - <<'EOF' | grep a > out.txt\nprint('a')\nEOF",
  'cd api && cat ../a.txt *.txt src/{a,b}.txt < src/a.txt 2>&1',
  "find . -name '*.ts' -not -path './.git/*' -exec wc -l {} +",
  'for f in *.txt; do wc -l "$f" `echo a`; done',
  'if [ -f a.txt ]; then cat a.txt; else echo no; fi',
  "env X=1 timeout 5 sh -c 'npm run lint -- --fix' >/dev/null",
  '(cd api; eval make test) || { echo "${HOME:-a}" $((1 + 2)); }',
  'git checkout -b fix/a.b && git clean -nd && git restore --staged a.txt && git push -u origin main',
  'docker compose down --remove-orphans; npx tsc --noEmit; uv run python -m pytest -x',
  "sed -i 's/a/b/' a.txt && cp a.txt --target-directory=api/src",
  'while true; do diff <(ls api) a.txt <<< x; done',
);
const WORDS = '&& || $( ${ <<E \\\n $(( 2>&1 {a,b} {1..9} *a [a-z] +(a|b) .. eval cd env npx'.split(' ');

export function isFree(action: Action, mode: Mode): boolean {
  return decide({ tool: 'any', action, mode, rules: [], gates: [], buildCommands: [] }).kind === 'allow';
}

export function smallProject(folder: string): string {
  const root = path.join(folder, 'project');
  writeFiles(root, { 'a.txt': '', '.env': '', 'api/src/a.txt': '', [`${'a'.repeat(60)}.txt`]: '' });
  return root;
}

export const commands: MakeTarget = (folder) => {
  const root = smallProject(folder);
  return defineTarget({
    samples: COMMANDS,
    inputs: 1500,
    words: WORDS.flatMap((word) => [word, ` ${word} `]),
    longest: 24_000,
    parse: ({ text }) => judgeCommand(root, text, '.', 'linux'),
    grammar: ({ text }) => withSyntaxTree('bash', text, () => undefined, 1000).catch(() => undefined),
    async check(action, { text }, random) {
      assert.ok(action.parts || !isFree(action, 'full'), 'what is not understood asks');
      assert.ok(!isFree(action, 'manual') && !isFree(action, 'plan'), 'Manual and Plan always ask');
      const isIdle = action.parts?.every(({ words }) => words.length === 0 || words[0] === 'cd');
      assert.ok(isIdle || !isFree(action, 'auto'), 'with no rule, Auto runs no program');
      const harm = random.pick(['git reset --hard', `cat '${root}/.env'`]);
      const platform = random.pick(['linux', 'linux', 'linux', 'win32'] as const);
      const joined = random.pick([`${text}\n\n${harm}`, `${harm}\n${text}`]);
      assert.ok(
        !isFree(await judgeCommand(root, joined, '.', platform), 'full'),
        'no text hides the command beside it',
      );
    },
  });
};
