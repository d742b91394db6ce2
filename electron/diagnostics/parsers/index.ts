import type { Family } from '../family.ts';
import { biome } from './biome.ts';
import { cCompilers } from './c-compilers.ts';
import { cargoTest } from './cargo-test.ts';
import { cmake } from './cmake.ts';
import { dotnet } from './dotnet.ts';
import { esbuild } from './esbuild.ts';
import { eslint } from './eslint.ts';
import { generic } from './generic.ts';
import { go } from './go.ts';
import { goTest } from './go-test.ts';
import { gradle } from './gradle.ts';
import { java } from './java.ts';
import { jest } from './jest.ts';
import { lintLines } from './lint-lines.ts';
import { maven } from './maven.ts';
import { mocha } from './mocha.ts';
import { mypy } from './mypy.ts';
import { nodeCrash } from './node-crash.ts';
import { nodeTest } from './node-test.ts';
import { oxlint } from './oxlint.ts';
import { php } from './php.ts';
import { prettier } from './prettier.ts';
import { pyright } from './pyright.ts';
import { pytest } from './pytest.ts';
import { pythonTraceback } from './python-traceback.ts';
import { rubocop } from './rubocop.ts';
import { ruff } from './ruff.ts';
import { rustc } from './rustc.ts';
import { shellcheck } from './shellcheck.ts';
import { tap } from './tap.ts';
import { taskRunners } from './task-runners.ts';
import { typescript } from './typescript.ts';
import { unittest } from './unittest.ts';
import { vite } from './vite.ts';
import { vitest } from './vitest.ts';
import { webpack } from './webpack.ts';

/** A line goes to the first family that takes it, so the loosest formats come last. */
export const families: Record<string, Family> = {
  taskRunners,
  typescript,
  eslint,
  vitest,
  jest,
  nodeTest,
  tap,
  mocha,
  biome,
  oxlint,
  prettier,
  esbuild,
  maven,
  vite,
  webpack,
  gradle,
  java,
  ruff,
  rustc,
  cargoTest,
  go,
  goTest,
  pytest,
  unittest,
  mypy,
  pyright,
  pythonTraceback,
  dotnet,
  cCompilers,
  cmake,
  php,
  rubocop,
  shellcheck,
  nodeCrash,
  lintLines,
  generic,
};
