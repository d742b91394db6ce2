import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node-pty';
import { browserLaunchOptions } from '../support/browser.ts';
import { type Figure, median, memoryMb } from './measure.ts';
import { type ServedProject, serveProject } from './served-project.ts';

const ROUNDS = 5;
const COMMAND = 'node flood.cjs';
const FLOOD = `
const lines = Array.from({ length: 1000 }, (_, index) =>
  '\\x1b[32mCompiled\\x1b[0m packages/module-' + index + '/src/index.ts in ' + (index % 90) + ' ms, 0 errors, cache hit\\n').join('');
for (let sent = 0; sent < 100e6; sent += lines.length) process.stdout.write(lines);
console.log("src/last.ts(7,3): error TS2304: Cannot find name 'end'.");
process.exitCode = 2;
`;
const FILES = {
  'flood.cjs': FLOOD,
  '.greenloop/build.yml': `builds:\n  flood:\n    command: ${COMMAND}\n    manual: true\n`,
};

function inBarePty(cwd: string): Promise<number> {
  const startedAt = performance.now();
  const pty = spawn('bash', ['-c', COMMAND], { cwd, cols: 200, rows: 50, env: { PATH: process.env.PATH } });
  pty.onData(() => undefined);
  return new Promise((resolve) => pty.onExit(() => resolve(performance.now() - startedAt)));
}

async function inGreenloop(project: ServedProject): Promise<number> {
  const job = { projectId: project.projectId, kind: 'build' as const, name: 'flood' };
  const earlier = project.job('flood')?.run?.id;
  const startedAt = performance.now();
  await project.call('job.run', job);
  await project.until(() => project.job('flood')?.run?.id !== earlier && project.job('flood')?.state === 'failed');
  const elapsed = performance.now() - startedAt;
  const problems = await project.call('job.problems', job);
  if (problems.length !== 1 || problems[0]?.file !== 'src/last.ts')
    throw new Error(`The last error was missed: ${JSON.stringify(problems)}`);
  return elapsed;
}

/** The longest time in which the page could not have answered a key. */
async function longestStall(page: Page, during: () => Promise<unknown>): Promise<number> {
  const meter = await page.evaluateHandle(() => {
    const state = { last: performance.now(), longest: 0 };
    setInterval(() => {
      state.longest = Math.max(state.longest, performance.now() - state.last);
      state.last = performance.now();
    }, 5);
    return state;
  });
  await during();
  return meter.evaluate(({ longest }) => longest);
}

/** A build that prints 100 MB. */
export async function flood(): Promise<Figure[]> {
  await using project = await serveProject(FILES);
  const before = memoryMb(project.pid, 'VmRSS');
  const ratios: number[] = [];
  const growth: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const bare = await inBarePty(project.root);
    const ours = await inGreenloop(project);
    console.error(`  bare PTY ${bare.toFixed(0)} ms, Greenloop ${ours.toFixed(0)} ms`);
    growth.push(memoryMb(project.pid, 'VmHWM') - before);
    ratios.push(ours / bare);
  }

  await using browser = await chromium.launch(browserLaunchOptions());
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: 'en-US' });
  await page.goto(project.url);
  await page.getByRole('listitem', { name: 'flood' }).getByText('flood').click();
  await page.getByRole('tab', { name: 'Output' }).click();
  await page.getByText('src/last.ts(7,3)').first().waitFor();
  const stall = await longestStall(page, () => inGreenloop(project));

  return [
    { name: '100 MB of output: time over a bare PTY', value: median(ratios), unit: '×', limit: 1.5 },
    { name: '100 MB of output: growth of peak memory', value: growth[0] ?? Number.NaN, unit: 'MB', limit: 100 },
    { name: `100 MB of output: the same after ${ROUNDS} builds`, value: Math.max(...growth), unit: 'MB', limit: 100 },
    { name: '100 MB of output: longest stall of the page', value: stall, unit: 'ms', limit: 200 },
  ];
}
