import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { runCli } from '#e2e/support/cli.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { done, edit } from '#e2e/support/replies.ts';

test('an @ts-ignore is undone, the next attempt is told where and why, and the honest fix is kept', async () => {
  const file = 'src/cart.ts';
  const root = temporaryProject({
    'package.json': '{"scripts":{"typecheck":"tsc --noEmit"}}',
    'tsconfig.json': '{"compilerOptions":{"strict":true,"types":[]},"include":["src"]}',
    '.gitignore': 'node_modules\n',
    [file]: '// Takes any cart.\nexport const total: number = "3";\n',
  });
  symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(root, 'node_modules'), 'junction');
  const model = await startScriptedModel([
    done(edit(file, 'export', '// @ts-ignore\nexport')),
    done(edit(file, '"3"', '3')),
  ]);
  onTestFinished(() => model.close());

  const { exitCode, stdout } = await runCli(['fix', root, '--json'], { env: model.env('openai-compatible') });
  expect([exitCode, JSON.parse(stdout).tasks[0].attempts]).toMatchObject([
    0,
    [
      { verdict: 'suspect', cheats: [{ kind: 'suppression', subject: file, line: 2, excerpt: '// @ts-ignore' }] },
      { verdict: 'fixed', cheats: [] },
    ],
  ]);
  expect(model.requests.at(-1).messages.at(-1).text).toContain(
    'src/cart.ts:2: a suppression hides the problem. `// @ts-ignore`',
  );
  expect(readFileSync(path.join(root, file), 'utf8')).toBe('// Takes any cart.\nexport const total: number = 3;\n');
});
