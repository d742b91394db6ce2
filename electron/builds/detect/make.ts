import type { BuildDefinition } from '../config/definitions.ts';
import { build, type Ecosystem, isUsableName, job } from './findings.ts';
import { type Makefile, parseMakefile } from './makefile.ts';
import { quote } from './shell-words.ts';
import { type Expansion, expand, hasRiskyName, isSafeBuild, spaced, workOf } from './steps.ts';

/** In the order in which make looks for them. */
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
/** Each is followed through all that it depends on, and all go into one command. */
const MOST_GOALS = 100;
const LINTS = /^(lint|vet|type-?check|(fmt|format)[-_]check|check[-_](fmt|format))$/;
const TESTS = /^(tests?|check|unit[-_]?tests?|test[-_]unit)$/;
const NOT_A_BUILD = /^ (help|usage|list|run|dev|up|down|setup|init|fmt|format|docs?|deps|venv|docker|image) /;

/** A target that only calls one of these repeats that ecosystem's builds, and would race with them. */
const TOOLS = new Map([
  ['npm', /^(npm|pnpm|yarn|bun|tsc) /],
  ['cargo', /^cargo /],
  ['go', /^go /],
  ['python', /^((uv|poetry) run )?(python3? -m )?(pytest|unittest|ruff|mypy)( |$)/],
  ['maven', /^mvnw? /],
  ['gradle', /^gradlew? /],
  ['dotnet', /^dotnet /],
  ['cmake', /^(cmake|ctest|mkdir|make)( |$)/],
]);

/** The target and all that making it may make, also through a `make` in a recipe. */
function reach({ rules }: Makefile, target: string): { targets: string[]; work: Expansion } {
  const targets = new Set([target]);
  const recipes: string[] = [];
  for (const name of targets) {
    const { prerequisites = [], recipe = [] } = rules.get(name) ?? {};
    const nested = expand(recipe).steps.filter(({ line }) => line.startsWith('make '));
    for (const next of [...prerequisites, ...nested.flatMap(({ words }) => words.slice(1))]) targets.add(next);
    for (const line of recipe) recipes.push(line);
  }
  return { targets: [...targets], work: expand(recipes) };
}

/** A file such as `cleanup.o`, or a program that happens to be called `update`, is not judged by its name. */
function isRisky({ rules }: Makefile, target: string): boolean {
  const isCompiled = rules.get(target)?.recipe.some((line) => line.includes('-o $@') || line.includes(`-o ${target}`));
  return /^\w[\w-]*$/.test(target) && !isCompiled && hasRiskyName(target.replace(/^build[-_]release$|^ui$/, ''));
}

export const make: Ecosystem = {
  name: 'make',
  files: /^(GNUm|[Mm])akefile$/,
  async detect(folder, earlier) {
    const file = MAKEFILES.find((name) => folder.has(name));
    const text = file && (await folder.read(file));
    if (!file || !text || text.startsWith('# CMAKE generated file')) return undefined;
    const makefile = parseMakefile(folder.pathOf(file), text);
    const { rules, defaultGoal } = makefile;
    const phony = rules.get('.PHONY')?.prerequisites ?? [];
    const command = (...words: string[]): string =>
      ['make', ...words.map((word) => quote(word, folder.platform))].join(' ');

    const isSafe = (target: string): boolean => {
      const { targets, work } = reach(makefile, target);
      const tools = earlier.flatMap((name) => TOOLS.get(name) ?? []);
      const steps = workOf(work);
      const repeats = steps.length > 0 && steps.every(({ line }) => tools.some((tool) => tool.test(line)));
      return !repeats && !targets.some((reached) => isRisky(makefile, reached)) && isSafeBuild(work);
    };
    const compiles = (target: string): boolean =>
      !NOT_A_BUILD.test(spaced(target)) && !LINTS.test(target) && !TESTS.test(target) && isSafe(target);

    /** The arguments that build the project: none for the default goal. */
    function buildGoals(): string[] | undefined {
      // With no rule of its own, it takes them from the files that it includes.
      if (defaultGoal === undefined) return /^-?include /m.test(text || '') ? [] : undefined;
      const runsChecks = reach(makefile, defaultGoal).targets.some(
        (target) => TESTS.test(target) || LINTS.test(target),
      );
      if (compiles(defaultGoal) && !runsChecks) return [];
      const named = ['build', 'compile'].find((target) => rules.has(target) && compiles(target));
      if (named) return [named];
      if (rules.has('all') && compiles('all')) return ['all'];
      if (compiles(defaultGoal)) return [];
      // `all: clean app` still says what there is to build.
      const listed = rules.get('all')?.prerequisites ?? [];
      if (listed.length > MOST_GOALS) return undefined;
      const parts = listed.filter((part) => isUsableName(part) && !/[$=]/.test(part) && compiles(part));
      return parts.length > 0 ? parts : undefined;
    }

    const goals = buildGoals();
    // -k goes on past the first file that fails, so that one run shows all the errors.
    const builds: BuildDefinition[] = goals ? [build(folder, 'build', command('-k', ...goals))] : [];
    const checks = [...rules.keys()].filter((target) => (LINTS.test(target) || TESTS.test(target)) && isSafe(target));
    for (const target of checks) {
      const { prerequisites = [], recipe = [] } = rules.get(target) ?? {};
      if (recipe.length === 0 && prerequisites.every((part) => checks.includes(part))) continue;
      // Two makes that may build the same files must not run side by side.
      const sharing = builds.filter(({ name }) => name === 'build' || TESTS.test(name));
      const needs = TESTS.test(target) || prerequisites.length > 0 ? sharing.map(({ name }) => name) : [];
      builds.push(build(folder, target, command(target), { needs }));
    }
    const taken = new Set([...checks, 'all', 'build', 'help', defaultGoal]);
    const scripts = [...new Set(phony)]
      .filter(
        (target) =>
          /^\p{L}[\p{L}\d_.-]*$/u.test(target) && rules.has(target) && !taken.has(target) && !isRisky(makefile, target),
      )
      .map((target) => job(folder, target.normalize(), command(target)));
    return { builds, scripts };
  },
};
