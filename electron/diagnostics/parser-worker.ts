import { parentPort, workerData } from 'node:worker_threads';
import { realDisk } from './disk.ts';
import { createOutputParser } from './output-parser.ts';
import { compilePattern } from './safe-pattern.ts';
import type { ParserMessage, ParserSetup } from './threaded-parser.ts';

const { rules, backlog, ...options } = workerData as ParserSetup;
const parser = createOutputParser({
  ...options,
  rules: rules.map(({ kind, source }) => ({ kind, source, pattern: compilePattern(source) })),
  ...realDisk,
});

parentPort?.on('message', (message: ParserMessage) => {
  if (typeof message !== 'string') return parentPort?.postMessage(parser.end(message.exitCode));
  parser.write(message);
  Atomics.sub(backlog, 0, 1);
  Atomics.notify(backlog, 0);
});
