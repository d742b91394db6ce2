import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { CHECKOUT, scrubbedEnvironment } from '../support/environment.ts';
import { createTemporaryFolder, type Files, removeFolder, writeFiles } from '../support/folders.ts';

export interface Started {
  child: ChildProcess;
  ended: Promise<{ code: number | null; ms: number }>;
}

export interface Trial extends Disposable {
  home: string;
  root: string;
  node(...args: string[]): Started;
  greenloop(command: string): Started;
}

/** A project with a home of its own, for the built command line. */
export function trial(files: Files, variables: Record<string, string> = {}): Trial {
  const home = createTemporaryFolder();
  const root = path.join(home, 'project');
  writeFiles(root, files);
  const node = (...args: string[]): Started => {
    const startedAt = performance.now();
    const child = spawn(process.execPath, args, {
      env: { ...scrubbedEnvironment(home), ...variables },
      stdio: 'ignore',
    });
    return {
      child,
      ended: once(child, 'exit').then(([code]) => ({ code: code as number | null, ms: performance.now() - startedAt })),
    };
  };
  return {
    home,
    root,
    node,
    greenloop: (command) => node(path.join(CHECKOUT, 'build', 'greenloop.js'), command, root),
    [Symbol.dispose]: () => removeFolder(home),
  };
}
