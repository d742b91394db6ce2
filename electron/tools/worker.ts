import { parentPort, workerData } from 'node:worker_threads';
import type { SourceFile } from '../syntax/definitions.ts';
import type { HtmlPage } from './web/html-to-markdown.ts';

const jobs = {
  markdown: async (page: HtmlPage) => (await import('./web/html-to-markdown.ts')).htmlToMarkdown(page),
  definitions: async (files: SourceFile[]) => (await import('../syntax/definitions.ts')).definitionsInFiles(files),
};
export type Jobs = typeof jobs;

const { job, input } = workerData as { job: keyof Jobs; input: never };
parentPort?.postMessage(await jobs[job](input));
