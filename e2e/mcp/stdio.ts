import { appendFileSync } from 'node:fs';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from './server.ts';

const [startLog] = process.argv.slice(2);
if (startLog) appendFileSync(startLog, `${process.pid}\n`);
// Real servers print such things where only messages belong.
process.stdout.write('Stock server ready\n{"level":"info"}\n');
serveStdio(() => createServer({ grown: false }));
