import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import type { AgentChoice, AgentPreset } from '#shared/domain/agents.ts';
import { describeFailure, messageOf } from '#shared/domain/failure.ts';
import { plainText } from '../diagnostics/plain-text.ts';
import { type LaunchPlace, prepareLaunch } from '../engines/acp/launch.ts';
import { GitError, runGit } from '../git/run-git.ts';
import { findBrowser } from '../platform/browser.ts';
import type { Environment } from '../platform/paths.ts';
import { discoverModels } from '../settings/discovery.ts';
import { shownAddress } from '../settings/model-choice.ts';
import type { Models } from '../settings/models.ts';
import { count } from './output.ts';

const LIMIT_MS = 20_000;
const WINDOWS = process.platform === 'win32';

type Variables = Record<string, string>;

export interface Finding {
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

// The terminal's modules load only here: if node-pty cannot, that is what the doctor has to say.

export async function checkShell(env: Variables): Promise<Finding> {
  const shell = (await import('../platform/shell-process.ts')).shellPath();
  await promisify(execFile)(shell, WINDOWS ? ['/d', '/c', 'exit 0'] : ['-c', 'exit 0'], { env, timeout: LIMIT_MS });
  return { status: 'ok', detail: shell };
}

export async function checkPty(env: Variables): Promise<Finding> {
  const { startTerminal } = await import('../platform/terminal.ts');
  let output = '';
  const { exitCode } = await startTerminal({
    command: WINDOWS ? 'echo greenloop' : 'test -t 1 && echo greenloop',
    cwd: tmpdir(),
    env,
    timeoutMs: LIMIT_MS,
    onData: (data) => (output += data),
  }).exited;
  if (exitCode === 0 && output.includes('greenloop'))
    return { status: 'ok', detail: 'Commands run in a real terminal.' };
  return { status: 'failed', detail: `A command could not run in a terminal. ${plainText(output).trim()}`.trim() };
}

export async function checkGit(env: Variables): Promise<Finding> {
  try {
    const { stdout } = await runGit(['--version'], { cwd: tmpdir(), env, signal: AbortSignal.timeout(LIMIT_MS) });
    return { status: 'ok', detail: stdout.trim() };
  } catch (error) {
    const missing = error instanceof GitError && error.output.includes('ENOENT');
    const cause = missing ? 'Git is not on the PATH.' : messageOf(error);
    return { status: 'warning', detail: `${cause} Builds, autofix and undo work without it; the Git panel does not.` };
  }
}

export async function checkBrowser(env: Variables): Promise<Finding> {
  const found = await findBrowser(env);
  if (found) return { status: 'ok', detail: found };
  const path = env.GREENLOOP_BROWSER;
  if (path) return { status: 'failed', detail: describeFailure({ code: 'browserNotAtPath', params: { path } }) };
  return { status: 'warning', detail: describeFailure({ code: 'browserMissing' }) };
}

/** The model in force gets one small request. With a named model, `discoverModels` probes nothing. */
export async function checkModels(models: Models, env: Environment, agentInForce: boolean): Promise<Finding> {
  const { choice, failure } = await models.status();
  const found = (await discoverModels({ env, models })).map(({ title, variable, models: listed }) =>
    variable ? `Found a key for ${title} in ${variable}.` : `Found ${title}, with ${count(listed.length, 'model')}.`,
  );
  const finding = (status: Finding['status'], text: string): Finding => ({
    status,
    detail: [text, ...found].join('\n'),
  });
  if (agentInForce) return finding('ok', 'An agent is chosen in place of a model.');
  if (failure) return finding(failure.code === 'modelMissing' ? 'warning' : 'failed', describeFailure(failure));
  try {
    const { testModel } = await import('../engines/native/test-model.ts');
    await testModel(await models.resolve(), {});
    return finding('ok', choice ? `${choice.provider}/${choice.name} answers at ${shownAddress(choice)}.` : '');
  } catch (error) {
    return finding('failed', messageOf(error));
  }
}

/** No agent is started. Rejects when the chosen one cannot be. */
export async function checkAgents(
  presets: readonly AgentPreset[],
  chosen: AgentChoice | null,
  place: LaunchPlace,
): Promise<Finding> {
  const listed = (installed: boolean, label: string, hint: (preset: AgentPreset) => string): string[] => {
    const names = presets
      .filter((preset) => preset.installed === installed)
      .map((preset) => `${preset.title} (${hint(preset)})`);
    return names.length > 0 ? [`${label}: ${names.join(', ')}.`] : [];
  };
  const lines = [
    ...(chosen ? [`Chosen: ${(await prepareLaunch(chosen, place)).title}.`] : []),
    ...listed(true, 'Installed', ({ name }) => `--agent ${name}`),
    ...listed(false, 'Not on the PATH', ({ program }) => program),
  ];
  return { status: chosen || presets.some(({ installed }) => installed) ? 'ok' : 'warning', detail: lines.join('\n') };
}
