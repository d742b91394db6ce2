import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { digest } from './content-hash.ts';
import { sendSignal } from './process-tree.ts';

type Variables = Record<string, string>;

const TIME_LIMIT_MS = 10_000;
/** Far more than any environment: start-up files that print without end must not fill the memory. */
const OUTPUT_LIMIT = 8 * 1024 * 1024;
/** These describe the shell that was asked, not the user's settings. */
const ABOUT_THAT_SHELL = new Set(['_', 'PWD', 'OLDPWD', 'SHLVL']);

const answers = new Map<string, Promise<Variables | undefined>>();

/** What `env` becomes in the user's login shell, which is asked once. Undefined when it fails or takes too long. */
export function askLoginShell(env: Variables): Promise<Variables | undefined> {
  const key = digest(env);
  const answer = answers.get(key) ?? ask(env).catch(() => undefined);
  answers.set(key, answer);
  return answer;
}

async function ask(env: Variables): Promise<Variables | undefined> {
  const shell = env.SHELL || userInfo().shell || '/bin/sh';
  // Start-up files print greetings, so the answer stands between markers.
  const marker = randomUUID();
  // Interactive, since version managers set themselves up in .bashrc or .zshrc. csh takes -l only on its own.
  const flags = /\bt?csh$/.test(shell) ? ['-ic'] : ['-i', '-l', '-c'];
  const child = spawn(shell, [...flags, `echo ${marker}; /usr/bin/env -0; echo ${marker}`], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const answer = Promise.withResolvers<Variables | undefined>();
  const giveUp = (): void => {
    if (child.pid) sendSignal(-child.pid, 'SIGKILL');
    answer.resolve(undefined);
  };
  const timer = setTimeout(giveUp, TIME_LIMIT_MS);
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    output += chunk;
    const [, listing, after] = output.split(`${marker}\n`);
    // Not waiting for the end of the output: an agent that the shell started may hold it open.
    if (listing && after !== undefined) answer.resolve(parseListing(listing));
    else if (output.length > OUTPUT_LIMIT) giveUp();
  });
  child.on('error', answer.reject).on('close', () => answer.resolve(undefined));
  return answer.promise.finally(() => {
    clearTimeout(timer);
    child.stdout.destroy();
    child.unref();
  });
}

function parseListing(listing: string): Variables {
  return Object.fromEntries(
    listing.split('\0').flatMap((entry) => {
      const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(entry) ?? [];
      return name && !ABOUT_THAT_SHELL.has(name) ? [[name, value]] : [];
    }),
  );
}
