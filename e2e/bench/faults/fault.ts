import type { Files } from '../../support/folders.ts';

/** A small project with one mistake in it, for a real model to mend. */
export interface Fault {
  /** Starts with its language, as in `go-missing-import`. */
  name: string;
  /** Prompts and tools may be tuned on the `tuning` set only. */
  set: 'tuning' | 'held-out';
  /** The project's one build, which fails. TypeScript projects get this checkout's `node_modules`. */
  build: string;
  files: Files;
  /** Written over the project after the fix, and never shown to the model. Its command passes only on true behaviour. */
  hidden: { files: Files; command: string };
  /** Written over the project, these pass the build and the hidden test, which shows that the fault is fair. */
  solution: Files;
}
