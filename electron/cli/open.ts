import { spawn } from 'node:child_process';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { translator } from '#shared/i18n/translator.ts';
import { electronBinary, windowObstacle } from '../../build/electron.js';
import { resolveFolder } from '../app/folders.ts';
import { ownAppImage, PACKAGE_ROOT } from '../platform/installation.ts';
import { userEnvironment } from '../platform/shell-environment.ts';
import { serveUntilStopped } from './serve.ts';
import { onStopSignal } from './signals.ts';

/** A failure sooner than this means that Electron cannot start here; a later one is a crash. */
const START_MS = 15_000;
const KEPT_STDERR = 8192;

interface Ending {
  /** Absent when the user quit, or when a running Greenloop took the folder over. */
  failure?: string;
  early: boolean;
}

/** Chromium logs much that is harmless, so prefer the line that it died of. */
function causeIn(stderr: string): string | undefined {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim());
  const line = lines.find((text) => text.includes('FATAL')) ?? lines.at(-1);
  return line?.replace(/^\[[^\]]*\]\s*/, '').replace(/[.\s]+$/, '');
}

function runElectron(binary: string, args: string[]): Promise<Ending> {
  const startedAt = Date.now();
  const child = spawn(binary, args, {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-KEPT_STDERR)));
  let stopped = false;
  const stopListening = onStopSignal(() => {
    // Electron takes one SIGTERM as Quit, and dies of a second. On Windows the console tells it, and a kill is final.
    if (!stopped && process.platform !== 'win32') child.kill('SIGTERM');
    stopped = true;
  });
  return new Promise<Ending>((resolve) => {
    child.once('error', (error) => resolve({ failure: error.message, early: true }));
    child.once('exit', (code, signal) => {
      const early = Date.now() - startedAt < START_MS;
      if (code === 0 || stopped) return resolve({ early });
      // Its last words may still be in the pipe, which a helper process can keep open.
      const report = (): void => resolve({ failure: causeIn(stderr) ?? signal ?? `exit code ${code}`, early });
      child.once('close', report);
      setTimeout(report, 1000).unref();
    });
  }).finally(() => {
    stopListening();
    child.stderr.destroy();
  });
}

/** The address is printed too, so a missing browser needs no message. */
async function openInBrowser(url: string): Promise<void> {
  const env = await userEnvironment({ env: process.env, askLoginShell: false });
  const [program, args] =
    process.platform === 'win32'
      ? ['rundll32.exe', ['url.dll,FileProtocolHandler', url]]
      : [process.platform === 'darwin' ? 'open' : 'xdg-open', [url]];
  spawn(program, args, { env, detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

/** The executable of an installed app, on which its command line runs too. It finds its files by itself. */
function packagedApp(): string | undefined {
  const image = ownAppImage(process.env);
  // That script knows whether the system allows Chromium's sandbox.
  if (image) return path.join(image.mount, 'AppRun');
  return 'electron' in process.versions && /[\\/]resources[\\/]app$/i.test(PACKAGE_ROOT) ? process.execPath : undefined;
}

/** Opens the desktop window, or where that cannot be done, the same UI in the browser. */
export async function open({ dir, model }: { dir?: string; model?: string }): Promise<number> {
  const folder = dir === undefined ? undefined : await resolveFolder(dir);
  const inBrowser = (cause: string, detail?: string): Promise<number> => {
    const t = translator('en');
    process.stderr.write(`${t('desktop:noWindow.line', { cause: t(`desktop:noWindow.${cause}`, { detail }) })}\n`);
    return serveUntilStopped({ folder, model, onReady: (url) => void openInBrowser(url) });
  };

  const obstacle = windowObstacle(process);
  const packaged = packagedApp();
  const binary = packaged ?? electronBinary(PACKAGE_ROOT);
  if (obstacle || !binary) return inBrowser(obstacle ?? 'noBinary');

  const args = [
    ...(packaged ? [] : [PACKAGE_ROOT]),
    '--from-terminal',
    ...(model ? [`--model=${model}`] : []),
    ...(folder ? [folder] : []),
  ];
  const { failure, early } = await runElectron(binary, args);
  if (failure === undefined) return 0;
  if (early) return inBrowser('earlyExit', failure);
  throw new FailureError('desktopCrashed', { detail: failure });
}
