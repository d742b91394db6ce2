#!/usr/bin/env node
import { runScript } from './checkout.js';
import { launch } from './launch.js';

await runScript(() => launch(process.argv.slice(2)));
