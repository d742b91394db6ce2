/** Neither scanned nor checkpointed, whatever the ignore files say: they are bulky, and tools make them again. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(
  [
    ['.hg', '.svn', '.jj'],
    ['node_modules', '.pnpm-store', '.turbo', '.parcel-cache', '.next', '.nuxt', '.svelte-kit', '.nyc_output'],
    ['.venv', '__pycache__', '.mypy_cache', '.pytest_cache', '.ruff_cache', '.hypothesis', '.tox', '.nox'],
    ['.gradle', '.ccls-cache', '.zig-cache', '.dart_tool', '.terraform', '.direnv'],
  ].flat(),
);

/** Its own entries are watched, though nothing below them: they show when packages are installed. */
export const PACKAGES_FOLDER = 'node_modules';
export const UNWATCHED_FOLDERS: ReadonlySet<string> = new Set(SKIPPED_FOLDERS).difference(new Set([PACKAGES_FOLDER]));

const SKIPPED_FILE = new RegExp(
  [
    /\.(?:o|gch|pyc|pyo|class|tsbuildinfo)$/,
    /^\.(?:eslintcache|stylelintcache|DS_Store)$/,
    // Vim, Emacs, JetBrains, Kate, GNOME and Chromium, while they edit or save.
    /^\..+\.sw[a-px]$|\.swp$|^4913$|~$|^\.#|^#.*#$|___jb_(?:tmp|old)___$|\.kate-swp$|^\.goutputstream-|\.crswap$/,
    /^\.greenloop-.*\.tmp$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export function isSkippedFile(name: string): boolean {
  return SKIPPED_FILE.test(name);
}

/** Whether an entry of this name shows that the folder holding it is a cache or a Python environment. */
export function marksGeneratedFolder(name: string): boolean {
  return name === 'CACHEDIR.TAG' || name === 'pyvenv.cfg' || name === 'conda-meta';
}
