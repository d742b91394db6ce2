import { spawnSync } from 'node:child_process';
import type { TestContext } from 'vitest';
import { runCli } from '#e2e/support/cli.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import type { BuildState } from '#shared/domain/jobs.ts';
import type { BuildReport } from '../../electron/app/calls/call.ts';

export interface Checked {
  exitCode: number | null;
  states: Record<string, BuildState>;
  problems: (Diagnostic & { build: string })[];
}

/** Skips the test unless each command works here. Where the toolchains are promised, a missing one fails it. */
export function requireToolchain(context: TestContext, ...commands: string[]): void {
  const missing = commands.find((command) => spawnSync(command, { shell: true, stdio: 'ignore' }).status !== 0);
  if (missing === undefined) return;
  const reason = `the toolchain is missing: "${missing}" does not work`;
  if (process.env.GREENLOOP_REQUIRE_TOOLCHAINS) throw new Error(reason);
  context.skip(reason);
}

export async function check(root: string): Promise<Checked> {
  const { exitCode, stdout, stderr } = await runCli(['check', root, '--json']);
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`check exited with ${exitCode}: ${stderr}`);
  const { builds } = JSON.parse(stdout) as BuildReport;
  return {
    exitCode,
    states: Object.fromEntries(builds.map(({ name, state }) => [name, state])),
    problems: builds.flatMap(({ name, diagnostics }) => diagnostics.map((problem) => ({ build: name, ...problem }))),
  };
}

/** What `check` gives when these builds all pass. */
export function allPassed(...names: string[]): Checked {
  return { exitCode: 0, states: Object.fromEntries(names.map((name) => [name, 'passed'])), problems: [] };
}
