import path from 'node:path';
import type { Folder } from './folder.ts';

export interface PythonRunner {
  python: string;
  /** The command that starts a tool in the project's environment. */
  tool(name: string): Promise<string>;
}

async function managerOf(folder: Folder, tools: Set<string>): Promise<string | undefined> {
  const used = [
    ...(folder.has('uv.lock') || tools.has('uv') ? ['uv'] : []),
    ...(folder.has('poetry.lock') || tools.has('poetry') ? ['poetry'] : []),
    ...(folder.has('Pipfile') ? ['pipenv'] : []),
  ];
  for (const manager of used) if (await folder.findTool(manager)) return manager;
  return undefined;
}

async function virtualEnvironment(folder: Folder): Promise<{ python: string; programs: Folder } | undefined> {
  const windows = folder.platform === 'win32';
  for (const name of ['.venv', 'venv'].filter((candidate) => folder.has(candidate))) {
    const programs = await folder.open(`${name}/${windows ? 'Scripts' : 'bin'}`);
    const python = windows ? `${name}\\Scripts\\python` : `${name}/bin/python`;
    if (programs.has('python', 'python.exe')) return { python, programs };
  }
  return undefined;
}

/** uv, poetry or pipenv if the project uses it and it is installed, else the project's `.venv`, else what is on PATH. */
export async function pythonRunner(folder: Folder, configured: Set<string>): Promise<PythonRunner> {
  const manager = await managerOf(folder, configured);
  if (manager) {
    // `python -m` lets pytest import from the project's folder.
    const start = (name: string): string => `${manager} run ${name === 'pytest' ? 'python -m pytest' : name}`;
    return { python: `${manager} run python`, tool: (name) => Promise.resolve(start(name)) };
  }
  const venv = await virtualEnvironment(folder);
  // On Windows, `python3` is often only a link to the store.
  const names = folder.platform === 'win32' ? ['python', 'py'] : ['python3', 'python'];
  const found = await Promise.all(names.map((name) => folder.findTool(name)));
  const index = Math.max(0, found.findIndex(Boolean));
  const python = venv?.python ?? names[index] ?? 'python';
  return {
    python,
    async tool(name) {
      const onPath = await folder.findTool(name);
      const inVenv = venv?.programs.has(name, `${name}.exe`);
      // One that was installed apart from this Python, as pipx does it, is no module of it.
      const apart = onPath && (venv || !onPath.startsWith(path.dirname(found[index] ?? onPath)));
      return apart && !inVenv ? name : `${python} -m ${name}`;
    },
  };
}
