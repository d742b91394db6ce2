import path from 'node:path';
import { ROOT, readJson } from './checkout.js';
import { runStep } from './processes.js';
import { requireRuntime } from './runtime.js';

const PACKAGES = {
  biome: '@biomejs/biome',
  depcruise: 'dependency-cruiser',
  'electron-builder': 'electron-builder',
  'electron-vite': 'electron-vite',
  oxlint: 'oxlint',
  playwright: '@playwright/test',
  tsc: 'typescript',
  vitest: 'vitest',
};

/**
 * Runs Node 24 for a development task. It is first on the PATH, so that what the task starts gets it too.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function runNode(args, options = {}) {
  const runtime = requireRuntime();
  const name = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  const folders = [path.dirname(runtime.program), path.join(ROOT, 'node_modules', '.bin'), process.env[name]];
  const env = { ...process.env, ...runtime.env, [name]: folders.filter(Boolean).join(path.delimiter) };
  return runStep(runtime.program, args, { env, ...options });
}

/**
 * @param {keyof typeof PACKAGES} tool
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function runTool(tool, args, options) {
  const folder = path.join(ROOT, 'node_modules', PACKAGES[tool]);
  return runNode([path.join(folder, readJson(path.join(folder, 'package.json')).bin[tool]), ...args], options);
}
