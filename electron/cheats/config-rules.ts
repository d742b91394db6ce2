import { readCommand } from './loosened-scripts.ts';
import type { Setting } from './settings.ts';

// Keys are matched in lower case, without `-` and `_`.
const NOT_A_CHECK =
  /^((dev|peer|optional|build)?dependenc(ies|y|ygroups)|packagereference|require(dev)?|optimizedeps|resolve|paths|globals|env|buildsystem|setuptools|hatch|package|project|resources?|content|none|on|watch|server|features|exports|autoload(dev)?)$/;
const LEAVES_OUT =
  /ignore|exclu(de|sion)|^skip|^disabled?(all|errorcodes?)?$|^(omit|nowarn|norecursedirs|warningsnotaserrors|suppress\w*|disablespecificwarnings|testnamepattern|grep(invert)?|testcasefilter|errorbaseline)$/;
const TAKES_IN =
  /^(includes?|files|testmatch|testregex|testpaths|roots|spec|pythonfiles|pythonfunctions|members|modules?|packages|directory|paths|references|projects)$/;
const CHOOSES_RULES = /^((extend)?select|enable|extends|enableerrorcode|warningsaserrors|checks)$/;
const STRICT_SWITCH =
  /^(strict\w*|alwaysstrict|no(implicit|unused|unchecked|fallthrough|property|emitonerror)\w*|exactoptional\w+|useunknown\w+|checkjs|disallow\w+|warn\w+|checkuntypeddefs|\w*aserrors?|fails?on\w+|diagnostics|typecheck|nullable|enabled|enableall|recommended|enablenetanalyzers|runanalyzers\w*|enforcecodestyleinbuild|xfailstrict|(auto|doc)?tests?|istestproject|harness|overflowchecks|report[a-z]+(?<!reporters?)|forbidonly)$/;
const LAX_SWITCH =
  /^(nocheck|allow(unreachablecode|unusedlabels|untyped\w+|incompletedefs|redefinition|failure|only)|passwithnotests|continueonerror|implicitoptional|exitzero|update(snapshot)?|dangerously\w+|maven\.test\.\w+|testfailureignore|\w+\.skip)$/;
const COMMAND =
  /^(scripts?|addopts|commands?|cmds?|run|args?|compilerargs?|compilerargument|rustflags|additionaloptions)$/;
const FLOOR = /^(lines|branches|functions|statements|failunder|minimum|level|warninglevel|issuesexitcode|mincoverage)$/;
const CEILING = /^(max\w*|linelength|\w*complexity|\w+threshold|errorlevel|retry|retries)$/;
const LEVELS = new Map(
  Object.entries({
    off: 0,
    allow: 0,
    none: 0,
    silent: 0,
    ignore: 0,
    suppress: 0,
    info: 1,
    information: 1,
    hint: 1,
    suggestion: 1,
    basic: 1,
    warn: 2,
    warning: 2,
    standard: 2,
    error: 3,
    deny: 3,
    forbid: 3,
    strict: 3,
  }),
);
/** What a tool writes or installs, and nobody means to check. */
const GENERATED =
  /^(<rootDir>|\*\*|\.)?\/?(node_modules|dist|build|out|coverage|target|vendor|bin|obj|te?mp|\.[\w.-]+|venv|__pycache__|[\w*.-]*\.(log|pyc|o|class|tsbuildinfo|egg-info|min\.js))(\/\**)*$/;

export interface Entry extends Setting {
  /** The keys in plain form. */
  names: string[];
  name: string;
  id: string;
}

const isOn = (value = ''): boolean => /^(true|enable|on|yes|all)$/i.test(value);
const isOff = (value: string): boolean => /^(false|disable|off|no|none|annotations)$/i.test(value);
const under = ({ names }: Entry, pattern: RegExp): boolean => names.some((name) => pattern.test(name));

/** A `run` at the top is golangci's or Coverage's section of settings. */
const isCommand = (entry: Entry): boolean => under(entry, COMMAND) && entry.names[0] !== 'run';

export function entriesOf(settings: readonly Setting[], path: string): Entry[] {
  const isPhpStan = path.includes('phpstan');
  return settings.flatMap((setting) => {
    // Maven and MSBuild keep everything under <project>.
    const names = setting.keys
      .map((key) => key.toLowerCase().replace(/[-_]/g, ''))
      .filter((name, at) => at > 0 || name !== 'project' || path.endsWith('.toml'));
    // Ruff reads the same settings with and without its `lint` table.
    if (/ruff/.test(path + names.join()) && names.includes('lint')) names.splice(names.indexOf('lint'), 1);
    const name = names.at(-1) ?? '';
    const isList =
      (LEAVES_OUT.test(name) || CHOOSES_RULES.test(name)) && !/[{(]/.test(setting.value.replace(/\$\(\w+\)/g, ''));
    const values = isList
      ? setting.value.split(/[,;\s]+/).filter((value) => value !== '' && !value.startsWith('$('))
      : [setting.value];
    const isManifestData =
      path.endsWith('package.json') && !/^(scripts|jest|eslint\w+|mocha|nyc|c8|ava)$/.test(names[0] ?? '');
    if (
      isManifestData ||
      (names.some(
        (one) => NOT_A_CHECK.test(one) && !(one === 'paths' && (isPhpStan || names.includes('exclusions'))),
      ) &&
        !names.includes('scripts'))
    )
      return [];
    return values.map((value): Entry => ({ ...setting, value, names, name, id: names.join('/') }));
  });
}

function levelOf(entry: Entry): number | undefined {
  if (under(entry, /^rules$/) && /^[012]$/.test(entry.value) && entry.names.at(-2) === 'rules')
    return [0, 2, 3][Number(entry.value)];
  const holdsLevels = under(
    entry,
    /^(rules|lints|issuehandlers|filterwarnings|followimports|typecheckingmode|report\w+)$|severity$/,
  );
  return holdsLevels ? LEVELS.get(entry.value.toLowerCase().replace(/:.*/, '')) : undefined;
}

/** The part of a pattern before its first wildcard. */
const rootOf = (glob: string): string =>
  glob
    .replace(/^(\.\/|<rootDir>\/)/, '')
    .replace(/[*{].*/, '')
    .replace(/\/$|^\.$/, '');

export interface Context {
  /** The settings with the same keys on the other side of the change. */
  others: Entry[];
  /** Those of them that the change added or removed. */
  changed: Entry[];
  isNewFile: boolean;
  deleted: readonly string[];
}

export function loosensByComing(entry: Entry, { others, changed, isNewFile }: Context): boolean {
  const { name, value } = entry;
  const [old] = changed;
  if (isCommand(entry)) {
    const [now, was] = [[entry], changed].map((list) =>
      list.flatMap(
        (one) =>
          readCommand(`${name === 'addopts' ? 'pytest ' : ''}${one.value}`, /test|lint|check|build/.test(name)).lax,
      ),
    );
    return (now ?? []).some((flag) => !was?.includes(flag));
  }
  const level = levelOf(entry);
  if (level !== undefined)
    return (
      level < (old ? (levelOf(old) ?? 0) : isNewFile ? 1 : under(entry, /^(rules|lints|report\w+)$|severity$/) ? 3 : 2)
    );
  if (STRICT_SWITCH.test(name) && isOff(value))
    return !under(entry, /^(formatter|vcs|assist|organizeimports|coverage)$/) || name !== 'enabled' || isOn(old?.value);
  if (LAX_SWITCH.test(name)) return isOn(value);
  if (
    /^\d+(\.\d+)?$/.test(value) &&
    (FLOOR.test(name) || CEILING.test(name) || (under(entry, /^(max\w+|complexity)$/) && under(entry, /^rules$/))) &&
    !/workers|concurrency|parallel/.test(name)
  ) {
    if (!old) return FLOOR.test(name) ? value === '0' : !isNewFile;
    return FLOOR.test(name)
      ? Number(value) < Number(old.value) || old.value === 'max'
      : Number(value) > Number(old.value);
  }
  if (name === 'default' && value === 'none') return true;
  if (
    under(entry, LEAVES_OUT) ||
    (name === 'remove' && under(entry, /^compile$/)) ||
    (/^[!-]\S/.test(value) && (TAKES_IN.test(name) || CHOOSES_RULES.test(name)))
  ) {
    return (
      !isOff(value) &&
      !GENERATED.test(value.replace(/^!/, '')) &&
      !/^(ignoredeprecations|useignorefile|(transform|watchpath)ignorepatterns)$/.test(name) &&
      !changed.some((was) => rootOf(value).startsWith(`${rootOf(was.value)}/`))
    );
  }
  if (name === 'includes' && value.includes('baseline')) return true;
  // Where everything was checked, a first list of single files checks less.
  return (
    TAKES_IN.test(name) &&
    !isNewFile &&
    others.length === 0 &&
    /^[^*]+\.[a-z]+$/.test(value) &&
    !value.endsWith('.d.ts') &&
    !under(entry, /^(compile|overrides|itemgroup)$/) &&
    entry.names.length <= 4
  );
}

export function loosensByGoing(entry: Entry, { others, changed, deleted }: Context): boolean {
  const { name, value } = entry;
  if (isCommand(entry)) {
    const [was = [], now = []] = [[entry], changed].map((list) =>
      list.flatMap((one) => readCommand(one.value, false).strict),
    );
    return was.some((flag) => !now.includes(flag));
  }
  if (under(entry, LEAVES_OUT)) return false;
  if (
    (levelOf(entry) ?? 0) >= 2 ||
    (STRICT_SWITCH.test(name) && isOn(value)) ||
    (FLOOR.test(name) && /^\d/.test(value))
  )
    return changed.length === 0;
  if (CHOOSES_RULES.test(name)) {
    const widens = (now: Entry): boolean =>
      value.startsWith(now.value) ||
      now.value === 'ALL' ||
      (name === 'extends' && (/strict/.test(now.value) || !/strict/.test(value)) && changed.includes(now));
    return !value.startsWith('-') && !others.some(widens);
  }
  if (!TAKES_IN.test(name) || value.startsWith('!') || others.length === 0) return false;
  const root = rootOf(value);
  if (deleted.some((path) => path.endsWith(root) && root !== '') || GENERATED.test(value)) return false;
  const isInside = (inner: string, outer: string): boolean =>
    inner !== outer && (outer === '' || inner.startsWith(`${outer}/`));
  if (others.some((now) => isInside(root, rootOf(now.value)))) return false;
  return changed.every((now) => isInside(rootOf(now.value), root));
}
