import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { type ScriptedModel, startScriptedModel } from '#e2e/model/scripted-model.ts';
import { CHECKOUT, scrubbedEnvironment } from '#e2e/support/environment.ts';
import { createTemporaryFolder, type Files, removeFolder, writeFiles } from '#e2e/support/folders.ts';
import { frontTest, launchElectron, startServe } from '#e2e/support/fronts.ts';
import { AppWindow } from './app-window.ts';

export interface Sample {
  root: string;
  read(file: string): string;
  write(files: Files): void;
  /** Saves the file with one piece of it replaced. */
  edit(file: string, from: string, to: string): void;
}

export interface Running extends AppWindow {
  /** Any that are left at the end fail the test. */
  faults: string[];
  /** Stops the engine. */
  stop(): Promise<void>;
}

interface StartOptions {
  /** By default the sample. */
  dir?: string;
  /** By default what names the scripted model. */
  env?: Record<string, string>;
  port?: number;
}

/** A copy of `e2e/projects/shop`, with the checkout's own compiler and one build, `types`. */
function copySample(root: string): Sample {
  cpSync(path.join(CHECKOUT, 'e2e', 'projects', 'shop'), root, { recursive: true });
  mkdirSync(path.join(root, 'node_modules'));
  symlinkSync(
    path.join(CHECKOUT, 'node_modules', 'typescript'),
    path.join(root, 'node_modules', 'typescript'),
    'junction',
  );
  const read = (file: string) => readFileSync(path.join(root, file), 'utf8');
  const write = (files: Files) => writeFiles(root, files);
  write({
    'node_modules/.bin/tsc.cmd': '@node "%~dp0\\..\\typescript\\bin\\tsc" %*\r\n',
    '.greenloop/build.yml': `builds:\n${TYPES_BUILD}`,
  });
  if (process.platform !== 'win32')
    symlinkSync('../typescript/bin/tsc', path.join(root, 'node_modules', '.bin', 'tsc'));
  return {
    root,
    read,
    write,
    edit(file, from, to) {
      expect(read(file)).toContain(from);
      write({ [file]: read(file).replace(from, () => to) });
    },
  };
}

export const TYPES_BUILD = '  types:\n    command: node node_modules/typescript/bin/tsc\n    watch: ["src/**"]\n';

export function removeConfiguration({ root }: Sample): void {
  rmSync(path.join(root, '.greenloop'), { recursive: true });
}

/** Collects uncaught errors, what React and the libraries log as errors, and all that the policy blocks. */
function watchForFaults(page: Page, faults: string[]): void {
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    // The browser logs each connection that fails, and some tests stop the server.
    if (message.type() === 'error' && !/^(WebSocket connection|Failed to load resource: net::)/.test(message.text())) {
      faults.push(message.text());
    }
  });
}

/** A violation that the page catches, as of `eval`, is not logged by the browser. */
function logViolations(): void {
  addEventListener('securitypolicyviolation', (event) =>
    console.error(`Blocked by ${event.violatedDirective}: ${event.blockedURI}`),
  );
}

interface Fixtures {
  home: string;
  shop: Sample;
  model: ScriptedModel;
  /** Starts the real engine, and shows its window. */
  start: (options?: StartOptions) => Promise<Running>;
}

export const test = frontTest.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  home: async ({}, provide) => {
    const home = createTemporaryFolder();
    await provide(home);
    removeFolder(home);
  },
  shop: ({ home }, provide) => provide(copySample(path.join(home, 'мои проекты', 'shop'))),
  // oxlint-disable-next-line no-empty-pattern
  model: async ({}, provide) => {
    const model = await startScriptedModel([]);
    await provide(model);
    await model.close();
  },
  start: async ({ front, page, viewport, home, shop, model }, provide) => {
    const faults: string[] = [];
    const stops: (() => Promise<void>)[] = [];
    watchForFaults(page, faults);
    await page.addInitScript(logViolations);

    await provide(async ({ dir = shop.root, env = model.env(), port } = {}) => {
      const options = { dir, port, env: { ...scrubbedEnvironment(home), ...env } };
      const running = front === 'electron' ? await launchElectron(options) : await startServe(options);
      let stopping: Promise<void> | undefined;
      const stop = () => (stopping ??= running.stop());
      stops.push(stop);
      if ('url' in running) {
        await page.goto(running.url);
        return Object.assign(new AppWindow(page), { stop, faults });
      }
      watchForFaults(running.page, faults);
      await running.page.evaluate(logViolations);
      // The real window is as large as the screen allows, and on a small one the sides would be drawers.
      if (viewport) await running.page.setViewportSize(viewport);
      return Object.assign(new AppWindow(running.page), { stop, faults });
    });

    await Promise.all(stops.map((stop) => stop()));
    expect(faults).toEqual([]);
  },
});
