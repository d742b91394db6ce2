import { parentPort, workerData } from 'node:worker_threads';
import { htmlToMarkdown } from './web/html-to-markdown.ts';

parentPort?.postMessage(htmlToMarkdown(workerData as Parameters<typeof htmlToMarkdown>[0]));
