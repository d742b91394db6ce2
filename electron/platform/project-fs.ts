import fs from 'node:fs';

/** `node:fs` for a user's files. Electron's own shows every `.asar` file as a folder. */
export const projectFs: typeof fs = (process.getBuiltinModule('original-fs') as typeof fs | undefined) ?? fs;
