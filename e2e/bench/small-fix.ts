import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { type ScriptedReply, startScriptedModel } from '../model/scripted-model.ts';
import { CHECKOUT } from '../support/environment.ts';
import { done, edit } from '../support/replies.ts';
import { type Figure, median } from './measure.ts';
import { trial } from './trial.ts';

const PAIRS = 15;
const FILES = {
  '.greenloop/build.yml': 'builds:\n  types: node node_modules/typescript/bin/tsc --noEmit\n',
  'tsconfig.json': '{"compilerOptions":{"strict":true,"types":[]},"include":["src"]}',
  'src/cart.ts': 'export const total: number = "3";\n',
};
const FIX = edit('src/cart.ts', '"3"', '3');

async function traffic(script: ScriptedReply[]): Promise<{ requests: number; bytes: number }> {
  const model = await startScriptedModel(script);
  using project = trial(FILES, model.env());
  symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(project.root, 'node_modules'));
  const { code } = await project.greenloop('fix').ended;
  await model.close();
  if (code !== 0) throw new Error(`The fix ended with ${code}.`);
  return { requests: model.requests.length, bytes: model.requests.reduce((sum, { bytes }) => sum + bytes, 0) };
}

async function startUpRatio(): Promise<number> {
  using project = trial({ '.greenloop/build.yml': 'builds:\n  nothing: "true"\n' });
  const ratios: number[] = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    const [bare, check] = [await project.node('-e', '0').ended, await project.greenloop('check').ended];
    if (check.code !== 0) throw new Error(`The check ended with ${check.code}.`);
    ratios.push(check.ms / bare.ms);
  }
  return median(ratios);
}

/** What one type error costs with an ideal model, and what the command line costs to start. */
export async function smallFix(): Promise<Figure[]> {
  const [single, batched] = [await traffic([{ calls: [FIX] }, done()]), await traffic([done(FIX)])];
  return [
    { name: 'requests for one type error', value: single.requests, unit: '', limit: 2 },
    { name: 'sent to the model', value: single.bytes, unit: 'bytes', limit: 14_000 },
    { name: 'requests with calls batched', value: batched.requests, unit: '', limit: 1 },
    { name: 'sent with calls batched', value: batched.bytes, unit: 'bytes', limit: 7000 },
    { name: 'check on a trivial build, over a bare Node', value: await startUpRatio(), unit: '×', limit: 10 },
  ];
}
