import path from 'node:path';
import { askLoginShell } from './login-shell.ts';
import type { Environment } from './paths.ts';

type Variables = Record<string, string>;

const OUR_OWN = /^(GREENLOOP_API_KEY|ELECTRON_RUN_AS_NODE)$/i;
/** Set by git for its hooks. With them, a command would work on that repository and its index, wherever it runs. */
const REPOSITORY_LOCAL =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|CONFIG|(INTERNAL_SUPER_)?PREFIX|GRAFT_FILE|SHALLOW_FILE|NO_REPLACE_OBJECTS|REPLACE_REF_BASE)$/i;
/** npm writes its own in lower case, so a user's `NPM_CONFIG_*` stays. */
const FROM_NPM = /^(npm_.*|INIT_CWD|NODE|COLOR|PNPM_SCRIPT_SRC_DIR)$/;
const FROM_APP_IMAGE = /^(APPDIR|APPIMAGE(_.*)?|ARGV0|OWD)$/;

/** The environment for the user's commands: theirs, without what starting Greenloop added to it. */
export async function userEnvironment(options: { env: Environment; askLoginShell: boolean }): Promise<Variables> {
  const defined = Object.entries(options.env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const inherited = withoutPrivate(withoutNpm(withoutAppImage(Object.fromEntries(defined))));
  const shouldAsk = options.askLoginShell && process.platform !== 'win32' && !startedFromTerminal(inherited);
  const env = (shouldAsk && (await askLoginShell(inherited))) || inherited;
  // A pager would wait in the terminal for a key that no one presses.
  return { ...withoutPrivate(env), PAGER: 'cat', GIT_PAGER: 'cat' };
}

export function withoutRepositoryVariables(env: Variables): Variables {
  return without(env, REPOSITORY_LOCAL);
}

/** A desktop session has no TERM, or the one of the console that it was started on. */
function startedFromTerminal({ TERM }: Variables): boolean {
  return Boolean(TERM) && TERM !== 'dumb' && TERM !== 'linux';
}

function withoutPrivate(env: Variables): Variables {
  return withoutRepositoryVariables(without(env, OUR_OWN));
}

function withoutNpm(env: Variables): Variables {
  if (!env.npm_execpath && !env.npm_lifecycle_event) return env;
  return mapValues(without(env, FROM_NPM), (value, name) => (/^path$/i.test(name) ? withoutNpmFolders(value) : value));
}

/** Each npm run puts `node_modules/.bin` folders in front, and closes them with its own `node-gyp-bin`. */
function withoutNpmFolders(searchPath: string): string {
  const folders = searchPath.split(path.delimiter);
  const isAdded = (folder: string): boolean => /[\\/](node_modules[\\/]\.bin|node-gyp-bin)$/.test(folder);
  const closing = folders.findLastIndex((folder) => folder.endsWith('node-gyp-bin'));
  const firstOwn = closing === -1 ? folders.findIndex((folder) => !isAdded(folder)) : closing + 1;
  return folders.filter((folder, index) => index >= firstOwn || !isAdded(folder)).join(path.delimiter);
}

function withoutAppImage(env: Variables): Variables {
  const { APPDIR, APPIMAGE } = env;
  if (!APPDIR || !APPIMAGE) return env;
  const isInside = (folder: string): boolean => `${folder}/`.startsWith(`${APPDIR}/`);
  return mapValues(without(env, FROM_APP_IMAGE), (value) => {
    const folders = value.split(':');
    if (!folders.some(isInside)) return value;
    // An empty entry, left where the variable was unset, would stand for the current folder.
    return folders.filter((folder) => folder && !isInside(folder)).join(':') || undefined;
  });
}

function without(env: Variables, names: RegExp): Variables {
  return mapValues(env, (value, name) => (names.test(name) ? undefined : value));
}

function mapValues(env: Variables, map: (value: string, name: string) => string | undefined): Variables {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      const mapped = map(value, name);
      return mapped === undefined ? [] : [[name, mapped]];
    }),
  );
}
