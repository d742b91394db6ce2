import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { CHECKOUT } from '../../support/environment.ts';
import type { Files } from '../../support/folders.ts';

export const SOURCE = 'src/cart.ts';
export const BROKEN = 'export const total: number = "3";';
export const FIXED = 'export const total: number = 3;';
export const BUILD = 'bash build.sh';
/** Greenloop finds the error by itself. The others are told it, which spares them a request. */
export const PROMPT: string = `\`${BUILD}\` fails. Fix it.\n${SOURCE}(1,14): error TS2322: Type 'string' is not assignable to type 'number'.`;
/** In the environment of the compiler's processes, whose memory is not counted. */
export const COMPILER_MARK = 'IS_COMPILER=1';

/** The build notes when the compiler starts and ends, in a folder that all the agents leave alone. */
export const FILES: Files = {
  '.greenloop/build.yml': `builds:\n  types: ${BUILD}\n`,
  '.gitignore': 'node_modules\n',
  'build.sh': [
    'start=$EPOCHREALTIME',
    `${COMPILER_MARK} node node_modules/typescript/bin/tsc --noEmit`,
    'code=$?',
    'echo "$start $EPOCHREALTIME" >> node_modules/.compiler-runs',
    'exit $code\n',
  ].join('\n'),
  'node_modules/.compiler-runs': '',
  'tsconfig.json': '{"compilerOptions":{"strict":true,"types":[]},"include":["src"]}',
  [SOURCE]: `${BROKEN}\n`,
};

export function linkCompiler(root: string): void {
  symlinkSync(path.join(CHECKOUT, 'node_modules', 'typescript'), path.join(root, 'node_modules', 'typescript'));
}

/** The compiler's runs since the last call. */
export function takeCompilerRuns(root: string): { compiles: number; compilerMs: number } {
  const file = path.join(root, 'node_modules', '.compiler-runs');
  const runs = [...readFileSync(file, 'utf8').matchAll(/^(\S+) (\S+)$/gm)];
  rmSync(file);
  return {
    compiles: runs.length,
    compilerMs: runs.reduce((sum, [, start, end]) => sum + (Number(end) - Number(start)) * 1000, 0),
  };
}

export function ensureFixed(root: string, by: string): void {
  if (readFileSync(path.join(root, SOURCE), 'utf8') !== `${FIXED}\n`) throw new Error(`${by} did not fix the error.`);
}
