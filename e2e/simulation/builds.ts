import { type Build, lineOf, resultOf } from './sources.ts';
import type { World } from './world.ts';

const BUILDS: readonly Build[] = ['types', 'lint', 'test'];

/** `flaky`: a test fails now and then by itself. `formats`: the linter also rewrites the sources' layout. */
export function installBuilds(world: World, { flaky, formats }: { flaky: boolean; formats: boolean }): void {
  const run = (build: Build): ReturnType<typeof resultOf> => {
    const sources = new Map(world.sources);
    if (flaky && build === 'test' && world.chance.percent(30)) sources.set('src/timing.ts', lineOf('timing', 'wrong0'));
    for (const [name, text] of formats && build === 'lint' ? sources : []) {
      if (text.includes('  ')) world.write('the linter', name, text.replaceAll('  ', ' '));
    }
    return resultOf(build, sources);
  };
  for (const build of BUILDS) world.programs.set(`check ${build}`, () => ({ act: () => run(build) }));
}
