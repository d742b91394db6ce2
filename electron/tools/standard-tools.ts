import { applyDiff } from './apply-diff.ts';
import { attemptCompletion } from './attempt-completion.ts';
import { executeCommand } from './execute-command.ts';
import { listFiles } from './list-files.ts';
import { readFile } from './read-file.ts';
import { searchFiles } from './search-files.ts';
import type { Tool } from './tool.ts';
import { writeToFile } from './write-to-file.ts';

/** The order is fixed, so that providers' prompt caches hit. */
export const standardTools: readonly Tool[] = [
  readFile,
  searchFiles,
  listFiles,
  applyDiff,
  writeToFile,
  executeCommand,
  attemptCompletion,
];
