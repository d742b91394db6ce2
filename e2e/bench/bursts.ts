import { execFile, execFileSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { commitAll, type Files, git, writeFiles } from '../support/folders.ts';
import type { Figure } from './measure.ts';
import { type ServedProject, serveProject } from './served-project.ts';

const FILES = 10_000;
const PACKAGES = 40;
const FILES_IN_A_PACKAGE = 100;
/** Longer than any wait of the builds, so that a late or a second run is counted. */
const QUIET_MS = 6000;
const BUILD = { '.greenloop/build.yml': 'builds:\n  check: sleep 0.2\n' };

const filesOf = (count: number, file: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)));

async function untilQuiet(project: ServedProject): Promise<void> {
  for (let runs = -1; runs !== project.runCount(); ) {
    await project.until(() => project.job('check')?.state === 'passed');
    runs = project.runCount();
    await sleep(QUIET_MS);
  }
}

/** Runs that start are counted, whether or not they finish. None is as wrong as two. */
async function measure(project: ServedProject, name: string, program: string, ...args: string[]): Promise<Figure> {
  const before = project.runCount();
  await promisify(execFile)(program, args, { cwd: project.root, env: project.env });
  await untilQuiet(project);
  const runs = project.runCount() - before;
  console.error(`  ${name}: ${runs} started`);
  return { name: `${name}: runs more or fewer than one`, value: Math.abs(runs - 1), unit: '', limit: 0 };
}

async function switches(): Promise<Figure[]> {
  const sources = (text: string, folder: string): Files =>
    filesOf(FILES, (index) => [`${folder}/${index % 200}/${index}.ts`, `export const ${text} = ${index};\n`]);
  await using project = await serveProject({ ...BUILD, ...sources('one', 'src') }, {}, (root) => {
    commitAll(root);
    for (const [branch, files] of [
      ['changed', sources('two', 'src')],
      ['added', sources('three', 'lib')],
    ] as const) {
      git(root, 'switch', '--create', branch);
      writeFiles(root, files);
      git(root, 'add', '--all');
      git(root, '-c', 'gc.auto=0', 'commit', '--quiet', '--message', branch);
    }
    git(root, 'switch', 'main');
  });
  await untilQuiet(project);
  return [
    await measure(project, 'a switch that changes 10,000 files', 'git', 'switch', 'changed'),
    await measure(project, 'a switch that adds 10,000', 'git', 'switch', 'added'),
    await measure(project, 'a switch that removes 10,000 and changes 10,000', 'git', 'switch', 'main'),
  ];
}

async function installs(ignored: boolean): Promise<Figure[]> {
  const tarballs = Array.from({ length: PACKAGES }, (_, index) => `../packed/p${index}.tgz`);
  const files = { ...BUILD, 'package.json': '{ "private": true }\n', '.gitignore': ignored ? 'node_modules\n' : '' };
  await using project = await serveProject(files, {}, (root) => {
    commitAll(root);
    const packed = path.join(root, '..', 'packed');
    writeFiles(
      packed,
      filesOf(FILES_IN_A_PACKAGE, (index) => [`package/lib/${index}.js`, `exports.n = ${index};\n`]),
    );
    for (const tarball of tarballs) {
      const manifest = { name: path.basename(tarball, '.tgz'), version: '1.0.0' };
      writeFiles(packed, { 'package/package.json': JSON.stringify(manifest) });
      execFileSync('tar', ['-czf', tarball, 'package'], { cwd: packed });
    }
  });
  await untilQuiet(project);
  const where = ignored ? '' : ', node_modules not ignored';
  const options = ['--offline', '--no-audit', '--no-fund'];
  return [
    await measure(project, `npm install of ${PACKAGES} packages${where}`, 'npm', 'install', ...options, ...tarballs),
    await measure(project, `npm ci, which changes no other file${where}`, 'npm', 'ci', ...options),
  ];
}

/** Real git and real npm in a watched project, with the default debounce. */
export async function bursts(): Promise<Figure[]> {
  return [...(await switches()), ...(await installs(true)), ...(await installs(false))];
}
