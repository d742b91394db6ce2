import path from 'node:path';
import type { BuildDefinition } from '../config/definitions.ts';
import { build, type Ecosystem, isUsableName } from './findings.ts';
import type { Folder } from './folder.ts';
import { quote } from './shell-words.ts';

const SOLUTION = /\.slnx?$/;
const PROJECT = /\.(cs|fs|vb)proj$/;
const TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|IsTestProject>\s*true|"(xunit|nunit|mstest|tunit)/i;

async function hasTests(folder: Folder, file: string): Promise<boolean> {
  const text = await folder.peek(file);
  if (PROJECT.test(file)) return TEST_PROJECT.test(text);
  const projects = [...text.matchAll(/"([^"\n]+proj)"/g)].map(([, project = '']) => project.replaceAll('\\', '/'));
  const tested = projects.map(async (project) => {
    if (/tests?\.\w+$/i.test(project)) return true;
    return TEST_PROJECT.test(await (await folder.open(path.posix.dirname(project))).peek(path.posix.basename(project)));
  });
  return (await Promise.all(tested)).includes(true);
}

export const dotnet: Ecosystem = {
  name: 'dotnet',
  files: /\.(slnx?|(cs|fs|vb)proj)$/,
  async detect(folder) {
    const named = (pattern: RegExp): string[] =>
      folder.names.filter((name) => pattern.test(name) && isUsableName(name));
    const files = named(SOLUTION).length > 0 ? named(SOLUTION) : named(PROJECT);
    // The terminal logger redraws the screen, and leaves less in a log than the plain one.
    const env = { MSBUILDTERMINALLOGGER: 'off' };
    const builds: BuildDefinition[] = [];
    let previous: string[] = [];
    for (const file of files) {
      const prefix = files.length > 1 ? `${file}:` : '';
      const target = quote(file, folder.platform);
      // Files in one folder share `obj`, so they cannot be built side by side.
      builds.push(build(folder, `${prefix}build`, `dotnet build ${target}`, { env, needs: previous }));
      previous = [`${prefix}build`];
      if (await hasTests(folder, file)) {
        builds.push(build(folder, `${prefix}test`, `dotnet test ${target} --no-build`, { env, needs: previous }));
      }
    }
    return { builds };
  },
};
