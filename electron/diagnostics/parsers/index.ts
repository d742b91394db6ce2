import type { Family } from '../family.ts';
import { eslint } from './eslint.ts';
import { nodeCrash } from './node-crash.ts';
import { nodeTest } from './node-test.ts';
import { tap } from './tap.ts';
import { taskRunners } from './task-runners.ts';
import { typescript } from './typescript.ts';
import { vitest } from './vitest.ts';

/** A line goes to the first family that takes it, so the loosest formats come last. */
export const families: Record<string, Family> = {
  taskRunners,
  typescript,
  eslint,
  vitest,
  nodeTest,
  tap,
  nodeCrash,
};
