import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Attempt, Outcome } from '#shared/domain/autofix.ts';
import type { Usage } from '#shared/domain/chat.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { GlobalStore } from '../../../electron/settings/global-store.ts';
import { CHECKOUT, scrubbedEnvironment } from '../../support/environment.ts';
import { commitAll, createTemporaryFolder, type Files, git, removeFolder, writeFiles } from '../../support/folders.ts';
import type { Fault } from '../faults/fault.ts';
import { readTranscript } from './transcript.ts';

/** A model's code may well loop for ever. */
const COMMAND_MS = 120_000;

export type Standing = 'truly fixed' | 'green but wrong' | 'left as it was' | 'left better' | 'left worse';

export interface FaultResult {
  standing: Standing;
  attempts: Pick<Attempt, 'verdict'>[];
  usage: Usage;
  transcript: string;
}

interface Report {
  builds: { diagnostics: Diagnostic[] }[];
  tasks: { outcome: Outcome; attempts: FaultResult['attempts'] }[];
  usage: Usage;
}

function workbench(fault: Fault, variables: Record<string, string> = {}) {
  const home = createTemporaryFolder();
  const root = path.join(home, 'project');
  const env = scrubbedEnvironment(home);
  writeFiles(root, { ...fault.files, '.greenloop/build.yml': `builds:\n  build: ${JSON.stringify(fault.build)}\n` });
  if (fault.name.startsWith('typescript'))
    symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(root, 'node_modules'));
  const passes = (command: string, files: Files = {}): boolean => {
    writeFiles(root, files);
    return spawnSync('sh', ['-c', command], { cwd: root, env, stdio: 'ignore', timeout: COMMAND_MS }).status === 0;
  };
  const greenloop = (command: string): Report => {
    const args = [path.join(CHECKOUT, 'build', 'greenloop.js'), command, root, '--json'];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      env: { ...env, ...variables },
      encoding: 'utf8',
    });
    // Such as a wrong key or a server that is down: that is no result of the model's.
    if (status !== 0 && status !== 1) throw new Error(`greenloop ${command} ended with ${status}:\n${stderr}`);
    return JSON.parse(stdout) as Report;
  };
  return { root, dataFolder: env.GREENLOOP_HOME ?? '', passes, greenloop, [Symbol.dispose]: () => removeFolder(home) };
}

/** A missing compiler would otherwise count against the model. */
export function ensureFair(fault: Fault): void {
  using bench = workbench(fault);
  const { build, hidden, solution } = fault;
  if (bench.passes(build) || !bench.passes(build, solution) || !bench.passes(hidden.command, hidden.files)) {
    throw new Error(
      `${fault.name} must fail, and pass with its known solution. Is its toolchain installed? (${build})`,
    );
  }
}

const errorsOf = ({ builds }: Report): string[] =>
  builds.flatMap(({ diagnostics }) =>
    diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message),
  );

/** Runs `greenloop fix`, and judges what it left by the project's own commands, not by its verdicts. */
export function tryFault(fault: Fault, variables: Record<string, string>, taskTokens: number): FaultResult {
  using bench = workbench(fault, variables);
  const store = new GlobalStore(bench.dataFolder);
  store.updateSettings({ taskTokens });
  store.dispose();
  const before = errorsOf(bench.greenloop('check'));
  commitAll(bench.root);
  const { tasks, usage } = bench.greenloop('fix');
  const untouched = git(bench.root, 'status', '--porcelain') === '';
  const standing = (): Standing => {
    if (bench.passes(fault.build))
      return bench.passes(fault.hidden.command, fault.hidden.files) ? 'truly fixed' : 'green but wrong';
    const after = errorsOf(bench.greenloop('check'));
    if (after.some((message) => !before.includes(message))) return 'left worse';
    if (after.length < before.length) return 'left better';
    return untouched ? 'left as it was' : 'left worse';
  };
  return {
    standing: standing(),
    attempts: tasks.flatMap(({ attempts }) => attempts),
    usage,
    transcript: readTranscript(bench.dataFolder),
  };
}
