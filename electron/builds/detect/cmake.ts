import { folderGlob } from '../config/project-paths.ts';
import { build, type Ecosystem } from './findings.ts';

export const cmake: Ecosystem = {
  name: 'cmake',
  files: /^CMakeLists\.txt$/,
  async detect(folder) {
    if (!folder.has('CMakeLists.txt')) return undefined;
    const usual = await folder.open('build');
    // An existing build tree keeps the user's generator and options. Any other `build` is not ours to fill.
    const isFree =
      !folder.has('build') || usual.has('CMakeCache.txt', 'CMakeFiles') || (!usual.error && usual.names.length === 0);
    const tree = isFree ? 'build' : 'cmake-build';
    const watch = [folderGlob(folder.dir), `!${folderGlob(folder.pathOf(tree))}`];
    const builds = [build(folder, 'build', `cmake -S . -B ${tree} && cmake --build ${tree}`, { watch })];
    if (/^[ \t]*(enable_testing\s*\(|include\s*\(\s*CTest\s*\))/im.test(await folder.peek('CMakeLists.txt'))) {
      // Visual Studio's generator has several configurations, and builds Debug unless told otherwise.
      const configuration = folder.platform === 'win32' ? ' -C Debug' : '';
      builds.push(
        build(folder, 'test', `ctest --test-dir ${tree} --output-on-failure${configuration}`, {
          watch,
          needs: ['build'],
        }),
      );
    }
    return { builds };
  },
};
