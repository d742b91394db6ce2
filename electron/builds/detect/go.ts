import type { BuildDefinition } from '../config/definitions.ts';
import { build, type Ecosystem } from './findings.ts';
import type { Folder } from './folder.ts';

/** `gofmt` walks into every folder, also those whose files are not the project's to format. */
async function unformattedFiles(folder: Folder): Promise<string | undefined> {
  const foreign = ['vendor', 'testdata', 'node_modules'];
  if (!(await folder.walk(3)).some((inner) => inner.has(...foreign))) return 'gofmt -l .';
  if (folder.platform === 'win32') return undefined;
  const names = foreign.map((name) => `-name ${name}`).join(' -o ');
  return `find . \\( ${names} \\) -prune -o -name '*.go' -exec gofmt -l {} +`;
}

async function moduleBuilds(folder: Folder, prefix: string): Promise<BuildDefinition[]> {
  const needs = [`${prefix}build`];
  // Left to itself, `go build` drops a lone main package's program into the project.
  const nowhere = folder.platform === 'win32' ? 'NUL' : '/dev/null';
  const gofmt = (await folder.findTool('gofmt')) && (await unformattedFiles(folder));
  const matchers = [{ patterns: [{ regexp: '^([^:]+\\.go)$', file: 1 }], severity: 'warning' as const }];
  return [
    build(folder, `${prefix}build`, `go build -o ${nowhere} ./...`),
    build(folder, `${prefix}vet`, 'go vet ./...', { needs }),
    ...(gofmt
      ? [build(folder, `${prefix}fmt`, gofmt, { needs, fix: gofmt.replace('gofmt -l', 'gofmt -w'), matchers })]
      : []),
    // Only -v names the tests that pass, and their count shows when one has been removed.
    build(folder, `${prefix}test`, 'go test -v ./...', { needs }),
  ];
}

/** The folders in the `use` lines of a go.work, inside the project. */
async function workspaceModules(folder: Folder): Promise<Folder[]> {
  const text = (await folder.peek('go.work')).replace(/\/\/.*/g, '');
  const dirs = [...text.matchAll(/^[ \t]*use[ \t]*(?:\(([^)]*)|(.+))/gm)]
    .flatMap(([, block, single]) => (block ?? single ?? '').split('\n'))
    .map((line) =>
      line
        .trim()
        .replace(/^["`]|["`]$/g, '')
        .replaceAll('\\', '/'),
    )
    .filter((dir) => dir && !/^(\/|\w:)/.test(dir) && !dir.split('/').includes('..'));
  return Promise.all(dirs.map((dir) => folder.open(dir)));
}

export const go: Ecosystem = {
  name: 'go',
  files: /^go\.(mod|work)$/,
  async detect(folder) {
    const modules = [...new Set([folder, ...(await workspaceModules(folder))])].filter((module) =>
      module.has('go.mod'),
    );
    const builds = modules.map((module) => moduleBuilds(module, module === folder ? '' : `${folder.pathTo(module)}:`));
    return { builds: (await Promise.all(builds)).flat() };
  },
};
