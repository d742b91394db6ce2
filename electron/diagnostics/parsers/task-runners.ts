import { type Family, just } from '../family.ts';
import type { Folder } from '../project-paths.ts';

const MOST_FOLDERS = 500;

/** Where a workspace usually keeps the package of this name. */
export function packageFolders(name: string, workspace: string): string[] {
  const bare = name.slice(name.lastIndexOf('/') + 1);
  return ['packages/', 'apps/', 'libs/', 'services/', ''].map((parent) => `${workspace}/${parent}${bare}`);
}

/** npm, pnpm, Yarn, Turborepo, make and Ninja: they report nothing, but tell which folder the output comes from. */
export const taskRunners: Family = (log) => {
  const home = log.folder();
  const packages = new Map<string, Folder>();
  const entered: Folder[] = [];
  let failedPackage: Folder | undefined;

  const settle = (folder: Folder, path: string): void => {
    Object.assign(folder, { path: log.absolute(path), guesses: [] });
  };
  const enterPackage = (name: string | undefined): Folder => {
    const { path } = entered.at(-1) ?? home;
    const guesses = [...home.guesses, ...(name === undefined ? [] : packageFolders(name, path))];
    const folder = packages.get(name ?? '') ?? { path, guesses };
    if (name !== undefined && packages.size < MOST_FOLDERS) packages.set(name, folder);
    log.setFolder(folder);
    log.startCommand();
    return folder;
  };

  return [
    {
      // A package with no version is not named, and pnpm adds the folder. The script's text is on the next line.
      pattern: /^> (?:(@?[^\s@]+)@\S* \S+(?: ((?:\/|[A-Za-z]:).*))?|[\w:.-]+)$/,
      read([, name, path]) {
        if (name === undefined && log.previous() !== '') return false;
        const folder = enterPackage(name);
        if (path !== undefined) settle(folder, path);
        return (line) => {
          const target = /^> cd "?([^"&;]+?)"? &&/.exec(line)?.[1];
          if (target !== undefined) log.setFolder({ ...folder, guesses: [log.absolute(target)] });
          return target !== undefined;
        };
      },
    },
    {
      pattern: /^npm (?:error|ERR!) +(?:in )?workspace:? (@?[^\s@]+)/,
      read: just(([, name = '']) => {
        failedPackage = packages.get(name);
      }),
    },
    {
      pattern: /^npm (?:error|ERR!) +(?:at )?location:? (.+)/,
      read: just(([, path = '']) => settle(failedPackage ?? log.folder(), path)),
    },
    {
      pattern:
        /^(?:Directory: |ERROR: command finished with error: command \(|(?: ERROR  )?command \()((?:\/|[A-Za-z]:).*?)(?:$|\) )/,
      read: just(([, path = '']) => settle(log.folder(), path)),
    },
    {
      pattern: /^\s?\[?ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL/,
      read: just(() => {
        const path = /^((?:\/|[A-Za-z]:).*):$/.exec(log.previous())?.[1];
        if (path !== undefined) settle(log.folder(), path);
      }),
    },
    {
      pattern: /^(?:g?make|mingw32-make|ninja)(?:\.exe)?(?:\[\d+\])?: (Entering|Leaving) directory [`'‘"](.+)['’"]$/,
      read: just(([, verb, printed = '']) => {
        const path = log.absolute(printed);
        // Under `make -j`, folders are not left in the order in which they were entered.
        const index = entered.findLastIndex((folder) => folder.path === path);
        if (verb === 'Leaving' && index !== -1) entered.splice(index, 1);
        if (verb === 'Entering' && entered.length < MOST_FOLDERS) entered.push({ path, guesses: [] });
        const top = entered.at(-1);
        const open = entered.map((folder) => folder.path).reverse();
        log.setFolder(top ? { path: top.path, guesses: open.slice(0, 16) } : home);
        log.startCommand();
      }),
    },
    {
      pattern:
        /^(?:\[nodemon\] (?:restarting|starting)|Restarting '|(?:\d\d?:\d\d:\d\d (?:[AP]M )?)?\[tsx\] .*(?:Rerunning|Restarting))/,
      read: just(() => log.restart()),
    },
  ];
};
