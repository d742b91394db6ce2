import v8 from 'node:v8';
import { main } from './cli/program.ts';

// V8 would optimise Node's HTTP parser and each grammar at their first use, for 20 MB. Now only long work earns that.
v8.setFlagsFromString('--wasm-tiering-budget=1000000000');

process.exitCode = await main(process.argv.slice(2));
