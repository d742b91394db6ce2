import path from 'node:path';

export const CHECKOUT: string = path.resolve(import.meta.dirname, '..', '..');

/** What programs need to start at all. Keys, proxies and the settings of coding agents are not among them. */
const KEPT = /^(PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|TMPDIR|TEMP|TMP|DISPLAY|XAUTHORITY|PYENV_ROOT)$/i;

/** The environment of a test run: a temporary home, and nothing that could reach a real model or keychain. */
export function scrubbedEnvironment(home: string): Record<string, string> {
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    KEPT.test(name) && value !== undefined ? [[name.toUpperCase(), value] as const] : [],
  );
  const realHome = process.env.HOME ?? process.env.USERPROFILE ?? home;
  return {
    ...Object.fromEntries(kept),
    // What npm adds would lend the projects under test our own compiler and linter.
    PATH: (process.env.PATH ?? '')
      .split(path.delimiter)
      .filter((folder) => !/[\\/](node_modules[\\/]\.bin|node-gyp-bin)$/.test(folder))
      .join(path.delimiter),
    // rustup finds its toolchains by the home folder.
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(realHome, '.rustup'),
    HOME: home,
    USERPROFILE: home,
    GREENLOOP_HOME: path.join(home, 'greenloop'),
    // No port is probed for a model server unless a test names one that it started.
    GREENLOOP_LOCAL_SERVERS: '',
    // Nor is any of this computer's own agents found.
    GREENLOOP_AGENT_PATH: path.join(home, 'agents'),
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
    GIT_CONFIG_NOSYSTEM: '1',
    NPM_CONFIG_UPDATE_NOTIFIER: 'false',
    NPM_CONFIG_OFFLINE: 'true',
  };
}
