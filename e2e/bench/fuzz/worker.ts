import { parentPort, workerData } from 'node:worker_threads';
import { type Find, fuzzGrowth, fuzzVaried } from './fuzzer.ts';
import type { Sample } from './target.ts';
import { TARGETS } from './targets/index.ts';

export interface Job {
  name: keyof typeof TARGETS;
  folder: string;
  seed: number;
}

export type News = { input: Sample } | { find: Find } | { inputs: number; patterns: number };

const { name, folder, seed } = workerData as Job;
const tell = (news: News): void => parentPort?.postMessage(news);
const target = TARGETS[name](folder);
const run = { seed, onInput: (input: Sample) => tell({ input }), onFind: (find: Find) => tell({ find }) };
await fuzzVaried(target, target.inputs, run);
tell({ inputs: target.inputs, patterns: 0 });
tell(await fuzzGrowth(target, new URL('../../../electron/', import.meta.url).href, run));
