// Every npm script: `node build/tasks.js TASK [ARGUMENTS]`. Each one first sets up whatever it lacks.
import { bundle, bundleIfStale } from './bundle.js';
import { runScript, SetupError } from './checkout.js';
import { launch } from './launch.js';
import { installRuntime } from './runtime.js';
import { INSTALLING, installBrowser, installElectron, installPackages } from './setup.js';
import { runNode, runTool } from './tools.js';

async function setUp() {
  await installPackages();
  await installRuntime();
}

async function setUpTests() {
  await setUp();
  await installBrowser();
  await bundleIfStale();
}

/**
 * Runs every step even after one fails, so that one run shows all that is wrong.
 * @param {(() => Promise<number>)[]} steps
 */
async function runAll(steps) {
  let failure = 0;
  for (const step of steps) failure = (await step()) || failure;
  return failure;
}

/** @type {Record<string, (args: string[]) => Promise<number | undefined>>} */
const tasks = {
  async setup() {
    await setUp();
    await bundleIfStale();
    return 0;
  },
  async postinstall() {
    if (!process.env[INSTALLING]) await installRuntime();
    return 0;
  },
  /** Makes the `greenloop` command work after `npm install`, `npm link`, `npm pack` and an install from git. */
  async prepare() {
    if (process.env[INSTALLING]) return 0;
    await setUp();
    await bundleIfStale();
    return 0;
  },
  async build() {
    await setUp();
    await bundle();
    return 0;
  },
  async start(args) {
    await setUp();
    await installElectron();
    await bundleIfStale();
    // npm runs scripts in the package's folder, and the user means paths from where they are.
    process.chdir(process.env.INIT_CWD ?? '.');
    return launch(['--welcome', ...args]);
  },
  async test(args) {
    if (args.length > 0) throw new SetupError('give arguments to "npm run test:unit" or "npm run test:e2e".');
    await setUpTests();
    return runAll([() => runTool('vitest', ['run']), () => runTool('playwright', ['test'])]);
  },
  async 'test:unit'(args) {
    await setUp();
    await bundleIfStale();
    return runTool('vitest', ['run', ...args]);
  },
  async 'test:e2e'(args) {
    await setUpTests();
    return runTool('playwright', ['test', ...args]);
  },
  async 'test:agents'(args) {
    await setUp();
    await bundleIfStale();
    return runNode(['e2e/agents/run.ts', ...args]);
  },
  async 'test:install'() {
    await setUp();
    return runTool('vitest', ['run', '--config', 'e2e/package/install/vitest.config.ts']);
  },
  async package(args) {
    await setUp();
    await bundle();
    return runTool('electron-builder', ['--config', 'build/packaging/config.js', '--publish', 'never', ...args]);
  },
  async bench(args) {
    await setUpTests();
    return runNode(['e2e/bench/run.ts', ...args]);
  },
  async lint() {
    await setUp();
    return runAll([
      () => runTool('oxlint', ['--type-aware', '--deny-warnings']),
      () => runTool('biome', ['check', '.']),
      () => runTool('depcruise', ['electron', 'renderer', 'shared']),
    ]);
  },
  async format() {
    await setUp();
    return runTool('biome', ['check', '--write', '.']);
  },
  async typecheck() {
    await setUp();
    return runAll(['.', 'renderer', 'e2e'].map((project) => () => runTool('tsc', ['--project', project])));
  },
};

await runScript(() => {
  const [name = '', ...args] = process.argv.slice(2);
  const task = Object.hasOwn(tasks, name) ? tasks[name] : undefined;
  if (!task) throw new SetupError(`there is no task "${name}". The tasks are: ${Object.keys(tasks).join(', ')}.`);
  return task(args);
});
