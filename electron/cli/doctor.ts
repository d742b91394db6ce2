import path from 'node:path';
import { messageOf } from '#shared/domain/failure.ts';
import manifest from '../../package.json' with { type: 'json' };
import { logPath } from '../app/log-file.ts';
import { listPresets } from '../engines/acp/presets.ts';
import { dataFolder } from '../platform/paths.ts';
import { userEnvironment } from '../platform/shell-environment.ts';
import { GlobalStore } from '../settings/global-store.ts';
import { Models } from '../settings/models.ts';
import {
  checkAgents,
  checkBrowser,
  checkGit,
  checkModels,
  checkPty,
  checkShell,
  type Finding,
} from './doctor-checks.ts';
import { EXIT, print, printJson } from './output.ts';

const MARKS = { ok: '✓', warning: '!', failed: '✗' };

/** Damaged settings are a finding, and the other checks go on without them. */
function readSettings(folder: string): { settings?: GlobalStore['settings']; finding: Finding } {
  try {
    const store = new GlobalStore(folder);
    const { settings } = store;
    store.dispose();
    return { settings, finding: { status: 'ok', detail: `${folder} (the log is ${path.basename(logPath(folder))})` } };
  } catch (error) {
    return { finding: { status: 'failed', detail: messageOf(error) } };
  }
}

/** Exits 1 when something that is needed or was chosen does not work. What is merely absent is a warning. */
export async function doctor({ model, json }: { model?: string; json?: boolean }): Promise<number> {
  const folder = dataFolder(process.env);
  const env = await userEnvironment({ env: process.env, askLoginShell: false });
  const { settings, finding: data } = readSettings(folder);
  const models = new Models({
    env: process.env,
    dataFolder: folder,
    flag: model,
    stored: () => settings?.model ?? null,
  });
  models.checkFlag();
  const { source } = await models.status();
  const agent = source === 'environment' ? null : (settings?.agent ?? null);
  const agents = await listPresets(env);

  const work: Record<string, () => Promise<Finding>> = {
    shell: () => checkShell(env),
    pty: () => checkPty(env),
    git: () => checkGit(env),
    browser: () => checkBrowser(env),
    models: () => checkModels(models, process.env, agent !== null),
    agents: () => checkAgents(agents, agent, { root: process.cwd(), env, folder: path.join(folder, 'agents') }),
    data: () => Promise.resolve(data),
  };
  const checks = await Promise.all(
    Object.entries(work).map(async ([name, check]) => {
      const { status, detail } = await check().catch(
        (error: unknown): Finding => ({ status: 'failed', detail: messageOf(error) }),
      );
      return { name, status, detail: models.mask(detail) };
    }),
  );

  const ok = checks.every(({ status }) => status !== 'failed');
  const about = {
    version: manifest.version,
    node: process.versions.node,
    platform: `${process.platform} ${process.arch}`,
  };
  if (json) printJson({ status: ok ? 'ok' : 'failed', ...about, checks, agents });
  else {
    print(`Greenloop ${about.version}, Node ${about.node}, ${about.platform}`);
    for (const { name, status, detail } of checks) {
      print(`${MARKS[status]} ${name.padEnd(8)} ${detail.replaceAll('\n', `\n${' '.repeat(11)}`)}`);
    }
  }
  return ok ? EXIT.done : EXIT.problems;
}
