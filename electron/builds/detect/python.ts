import type { Failure } from '#shared/domain/failure.ts';
import type { BuildDefinition } from '../config/definitions.ts';
import { build, type Ecosystem } from './findings.ts';
import type { Folder } from './folder.ts';
import { fieldsOf } from './json-file.ts';
import { type PythonRunner, pythonRunner } from './python-runner.ts';
import { quote } from './shell-words.ts';

const TEST_FILE = /^(test.*|.*_test)\.py$/;
const LISTS_TOOLS = /^((.*-)?requirements.*\.(txt|in)|setup\.(cfg|py)|tox\.ini|Pipfile|\.pre-commit-config\.yaml)$/;
const MARKS_A_PROJECT = /^(pyproject\.toml|\.?ruff\.toml|\.?(mypy|pytest)\.ini|\.?pytest\.toml|.*\.py|tests?)$/;
const TEST_FILES_READ = 20;

interface PyProject {
  /** The names under `[tool]`, and below them: `ruff`, `ruff.format`. */
  configured: Set<string>;
  /** Text in which a tool's name means that the project uses it. */
  mentions: string;
  failure?: Failure;
}

async function readPyProject(folder: Folder): Promise<PyProject> {
  if (!folder.has('pyproject.toml')) return { configured: new Set(), mentions: '' };
  const text = await folder.read('pyproject.toml');
  const { parse, TomlError } = await import('smol-toml');
  try {
    const document = parse(text);
    const tools = fieldsOf(document.tool);
    const configured = Object.keys(tools).flatMap((name) => [
      name,
      ...Object.keys(fieldsOf(tools[name])).map((key) => `${name}.${key}`),
    ]);
    const { dependencies, 'optional-dependencies': optional } = fieldsOf(document.project);
    const lists = [dependencies, optional, document['dependency-groups'], tools.poetry, tools.uv, tools.pdm];
    return { configured: new Set(configured), mentions: JSON.stringify(lists) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const detail = error.message.split('\n')[0]?.replace(/^Invalid TOML document: /, '') ?? '';
    // The tools that it names stay builds, and fail on the file until it is mended.
    const params = { file: folder.pathOf('pyproject.toml'), line: error.line, detail };
    return { configured: new Set(), mentions: text, failure: { code: 'configToml', params } };
  }
}

interface Tests {
  folder: Folder;
  names: string[];
}

async function findTests(folder: Folder): Promise<Tests[]> {
  const children = await folder.children();
  const suites = children.filter((child) => /^tests?$/.test(folder.pathTo(child)));
  // A package may keep its tests inside; a neighbour that is no package is another project.
  const packages = children.filter(
    (child) => child.has('__init__.py') || (folder.pathTo(child) === 'src' && folder.has('pyproject.toml')),
  );
  const nested = await Promise.all([...new Set([...suites, ...packages])].map((child) => child.walk(2)));
  return [folder, ...nested.flat()]
    .map((inner) => ({ folder: inner, names: inner.names.filter((name) => TEST_FILE.test(name)) }))
    .filter(({ names }) => names.length > 0);
}

/** Discovery enters only packages, so it must start at the first folder above these tests that is none. */
async function discoveryStart(project: Folder, suite: Folder): Promise<Folder> {
  return suite !== project && suite.has('__init__.py') ? discoveryStart(project, await suite.open('..')) : suite;
}

async function unittestCommands(
  folder: Folder,
  tests: Tests[],
  { python }: PythonRunner,
): Promise<[name: string, command: string][]> {
  if (folder.has('manage.py')) return [['unittest', `${python} manage.py test --noinput`]];
  const starts = new Set(await Promise.all(tests.map((suite) => discoveryStart(folder, suite.folder))));
  const suffixed = tests.some(({ names }) => names.some((name) => !name.startsWith('test')));
  return [...starts].map((start) => {
    const dir = folder.pathTo(start);
    const options = [...(start === folder ? [] : ['-s', dir]), ...(suffixed ? ['-p', '*test*.py'] : [])];
    const command = [python, '-m unittest discover', ...options.map((option) => quote(option, folder.platform))];
    return [starts.size > 1 && start !== folder ? `unittest:${dir.normalize()}` : 'unittest', command.join(' ')];
  });
}

async function testBuild(folder: Folder, usesPytest: boolean, runner: PythonRunner): Promise<BuildDefinition[]> {
  const tests = await findTests(folder);
  const files = tests.flatMap((suite) => suite.names.map((name) => ({ inner: suite.folder, name })));
  const sources = (await Promise.all(files.slice(0, TEST_FILES_READ).map(({ inner, name }) => inner.peek(name)))).join(
    '\n',
  );
  const writtenForPytest = /^((import|from) pytest\b|(async )?def test|class Test\w*(\(\))?:)/m.test(sources);
  const hasConftest = [folder, ...tests.map((suite) => suite.folder)].some((inner) => inner.has('conftest.py'));
  // Python takes a cached module for fresh after an edit of the same size within the same second.
  const env = { PYTHONDONTWRITEBYTECODE: '1' };
  // With no test to run, pytest fails.
  const anyTest = async (): Promise<boolean> =>
    tests.length > 0 || (await folder.walk(4)).some(({ names }) => names.some((name) => TEST_FILE.test(name)));
  if (writtenForPytest || ((usesPytest || hasConftest) && (await anyTest())))
    return [build(folder, 'pytest', await runner.tool('pytest'), { env })];
  const withCases = await Promise.all(
    tests.map(async (suite) => {
      const texts = await Promise.all(suite.names.slice(0, TEST_FILES_READ).map((name) => suite.folder.peek(name)));
      return texts.some((text) => /TestCase\b|^(import|from) unittest\b/m.test(text)) ? [suite] : [];
    }),
  );
  const commands = withCases.flat().length > 0 ? await unittestCommands(folder, withCases.flat(), runner) : [];
  return commands.map(([name, command]) => build(folder, name, command, { env }));
}

export const python: Ecosystem = {
  name: 'python',
  files: new RegExp(
    `${LISTS_TOOLS.source}|${TEST_FILE.source}|^(pyproject\\.toml|\\.?(ruff|mypy|pytest)\\.(toml|ini)|(uv|poetry)\\.lock|(conftest|manage)\\.py|\\.?venv|pyvenv\\.cfg)$`,
  ),
  async detect(folder) {
    const lists = folder.names.filter((name) => LISTS_TOOLS.test(name));
    if (!folder.names.some((name) => MARKS_A_PROJECT.test(name) || /^requirements|^Pipfile$/.test(name)))
      return undefined;
    const { configured, mentions, failure } = await readPyProject(folder);
    const texts = [mentions, ...(await Promise.all(lists.map((name) => folder.peek(name))))];
    const named = texts.join('\n').replace(/(^|\s)#.*/gm, '');
    const uses = (tool: string): boolean =>
      configured.has(tool) ||
      folder.has(`${tool}.toml`, `.${tool}.toml`, `${tool}.ini`, `.${tool}.ini`) ||
      new RegExp(`(?<![\\w-])${tool}(-check|-cov|-asyncio)?(?![\\w-])`).test(named);
    const runner = await pythonRunner(folder, configured);

    const builds: BuildDefinition[] = [];
    if (uses('ruff')) {
      const ruff = await runner.tool('ruff');
      // The project's settings may switch fixing on.
      builds.push(
        build(folder, 'ruff', `${ruff} check --no-fix .`, { fix: `${ruff} check --fix --no-unsafe-fixes .` }),
      );
      const own = (await folder.peek('ruff.toml')) + (await folder.peek('.ruff.toml'));
      if (configured.has('ruff.format') || /^\[format\]/m.test(own) || /ruff[ -]format/.test(named)) {
        builds.push(build(folder, 'ruff-format', `${ruff} format --check .`, { fix: `${ruff} format .` }));
      }
    }
    if (uses('mypy')) {
      const settings = await Promise.all(['mypy.ini', '.mypy.ini', 'setup.cfg'].map((name) => folder.peek(name)));
      const ownsTargets =
        ['files', 'packages', 'modules'].some((key) => configured.has(`mypy.${key}`)) ||
        settings.some((text) => /^\[mypy\][^[]*^(files|packages|modules)\s*=/m.test(text));
      builds.push(build(folder, 'mypy', `${await runner.tool('mypy')}${ownsTargets ? '' : ' .'}`));
    }
    builds.push(...(await testBuild(folder, uses('pytest'), runner)));
    return { builds, broken: failure ? [{ failure }] : [] };
  },
};
