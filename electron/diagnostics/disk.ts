import { existsSync, globSync } from 'node:fs';
import type { Disk } from './project-paths.ts';

export const realDisk: Disk = {
  exists: existsSync,
  search: (folder, name) => globSync(`**/${name}`, { cwd: folder }),
};
