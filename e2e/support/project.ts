import path from 'node:path';
import { onTestFinished } from 'vitest';
import { createTemporaryFolder, type Files, removeFolder, writeFiles } from './folders.ts';

/** For Vitest: a folder that goes when the test ends. Its name has a space and Cyrillic, as users' folders do. */
export function temporaryProject(files: Files = {}): string {
  const parent = createTemporaryFolder();
  onTestFinished(() => removeFolder(parent));
  const root = path.join(parent, 'мой проект');
  writeFiles(root, files);
  return root;
}
