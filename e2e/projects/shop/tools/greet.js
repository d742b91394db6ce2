import { createInterface } from 'node:readline/promises';

const terminal = createInterface(process.stdin, process.stdout);
console.log(`Hello, ${await terminal.question('Your name: ')}!`);
terminal.close();
