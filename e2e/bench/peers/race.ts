// Runs where there is no network but loopback. Takes the folder that the peers are installed in, and prints `Results`.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startScriptedModel } from '../../model/scripted-model.ts';
import { scrubbedEnvironment } from '../../support/environment.ts';
import { commitAll, createTemporaryFolder, removeFolder, writeFiles } from '../../support/folders.ts';
import { median } from '../measure.ts';
import { serveProject } from '../served-project.ts';
import { endProcessesOf, peakMemoryMb } from './processes.ts';
import { GREENLOOP_REPLIES, type Runner, runners } from './runners.ts';
import { BROKEN, ensureFixed, FILES, FIXED, linkCompiler, SOURCE, takeCompilerRuns } from './task.ts';

const TIMED_ROUNDS = 9;
/** Watching memory takes CPU time, so it has rounds of its own. */
const WEIGHED_ROUNDS = 3;

export interface Result {
  requests: number;
  bytes: number;
  compiles: number;
  /** Less the compiler's. */
  ms: number;
  wholeMs: number;
  peakMb: number;
}
export type Results = Record<Runner['name'], Result> & { openAppMs: number };

interface Entrant extends AsyncDisposable {
  /** Fixes a new copy of the project. The home is the same each time, as it is for a user. */
  run(weighed: boolean): Promise<Result>;
}

async function enter(runner: Runner): Promise<Entrant> {
  const home = createTemporaryFolder();
  const model = await startScriptedModel([], { checkSchemas: false });
  const { env: variables, files = {}, first } = runner.setUp(model);
  const env = { ...scrubbedEnvironment(home), ...variables };
  writeFiles(home, files);
  if (first) execFileSync(first[0], first.slice(1), { cwd: home, env, stdio: ['ignore', 'ignore', 2] });
  const [program, ...args] = runner.command;
  let copies = 0;
  return {
    async run(weighed) {
      const cwd = path.join(home, `project${copies++}`);
      writeFiles(cwd, FILES);
      linkCompiler(cwd);
      commitAll(cwd);
      model.push(...runner.replies(cwd));
      const startedAt = performance.now();
      const ended = once(spawn(program, args, { cwd, env, stdio: 'ignore' }), 'exit');
      const peakMb = weighed ? await peakMemoryMb(home, ended) : 0;
      const [code] = await ended;
      const elapsed = performance.now() - startedAt;
      if (code !== 0 || model.rejections.length > 0)
        throw new Error(`${runner.name} ended with ${code}. ${model.rejections.join(' ')}`);
      ensureFixed(cwd, runner.name);
      const { compiles, compilerMs } = takeCompilerRuns(cwd);
      const requests = model.requests.splice(0);
      const bytes = requests.reduce((sum, request) => sum + request.bytes, 0);
      return { requests: requests.length, bytes, compiles, ms: elapsed - compilerMs, wholeMs: elapsed, peakMb };
    },
    async [Symbol.asyncDispose]() {
      endProcessesOf(home);
      await model.close();
      removeFolder(home);
    },
  };
}

/** From the save of the error until the status is green again, with no quiet time and the shortest debounce. */
async function timeOpenApp(): Promise<number> {
  const model = await startScriptedModel([]);
  await using project = await serveProject({ ...FILES, [SOURCE]: `${FIXED}\n` }, model.env());
  const { root, projectId } = project;
  await project.until(() => project.job('types')?.state === 'failed');
  linkCompiler(root);
  await project.call('settings.update', { quietSeconds: 0, debounceMs: 10 });
  writeFileSync(path.join(root, SOURCE), `${FIXED}\n\n`);
  await project.until(() => project.job('types')?.state === 'passed');
  await project.call('autofix.set', { projectId, enabled: true, warnings: false });
  takeCompilerRuns(root);
  const times: number[] = [];
  for (let round = 1; round <= TIMED_ROUNDS; round++) {
    model.push(...GREENLOOP_REPLIES);
    const startedAt = performance.now();
    writeFileSync(path.join(root, SOURCE), `${BROKEN}\n`);
    await project.until(() => project.view().chats.length === round && project.view().autofix.status.kind === 'green');
    times.push(performance.now() - startedAt - takeCompilerRuns(root).compilerMs);
    ensureFixed(root, 'The open app');
  }
  await model.close();
  return median(times);
}

async function race(folder: string): Promise<Results> {
  await using stack = new AsyncDisposableStack();
  const lanes: { name: string; entrant: Entrant; runs: Result[] }[] = [];
  for (const runner of runners(folder)) lanes.push({ ...runner, entrant: stack.use(await enter(runner)), runs: [] });
  // They take turns, so that a busy moment of the machine falls on all alike.
  for (let round = 0; round < WEIGHED_ROUNDS + TIMED_ROUNDS; round++) {
    for (const { entrant, runs } of lanes) runs.push(await entrant.run(round < WEIGHED_ROUNDS));
  }
  const results = lanes.map(({ name, runs }) => {
    const timed = (key: 'ms' | 'wholeMs'): number => median(runs.slice(WEIGHED_ROUNDS).map((run) => run[key]));
    const times = { ms: timed('ms'), wholeMs: timed('wholeMs') };
    return [name, { ...runs.at(-1), ...times, peakMb: median(runs.slice(0, WEIGHED_ROUNDS).map((run) => run.peakMb)) }];
  });
  return { ...Object.fromEntries(results), openAppMs: await timeOpenApp() } as Results;
}

console.log(JSON.stringify(await race(process.argv[2] ?? '')));
