import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { isProgram } from '../../platform/find-program.ts';
import type { BuildDefinition } from '../config/definitions.ts';
import { build, type Ecosystem } from './findings.ts';
import type { Folder } from './folder.ts';

/** rustup puts a stand-in for every component on PATH, installed or not, so its toolchains are asked. */
async function hasComponent(folder: Folder, program: string): Promise<boolean> {
  const found = await folder.findTool(program);
  const extension = folder.platform === 'win32' ? '.exe' : '';
  if (!found || !(await isProgram(path.join(path.dirname(found), `rustup${extension}`)))) return found !== undefined;
  const home = folder.variable('HOME') ?? folder.variable('USERPROFILE') ?? '';
  const toolchains = path.join(folder.variable('RUSTUP_HOME') ?? path.join(home, '.rustup'), 'toolchains');
  const names = await readdir(toolchains).catch(() => []);
  const programs = names.map((name) => isProgram(path.join(toolchains, name, 'bin', program + extension)));
  return (await Promise.all(programs)).includes(true);
}

/** Unformatted code is an error only in a project that has configured rustfmt. Elsewhere it is a warning. */
function rustfmt(folder: Folder): BuildDefinition {
  const strict = folder.has('rustfmt.toml', '.rustfmt.toml');
  return build(folder, 'fmt', `cargo fmt --all --check -- --files-with-diff${strict ? '' : ' || exit 0'}`, {
    needs: ['build'],
    fix: 'cargo fmt --all',
    matchers: [
      { patterns: [{ regexp: '^((?:/|[A-Za-z]:|\\\\).*\\.rs)$', file: 1 }], severity: strict ? 'error' : 'warning' },
    ],
  });
}

export const cargo: Ecosystem = {
  name: 'cargo',
  files: /^(Cargo|\.?(clippy|rustfmt))\.toml$/,
  async detect(folder) {
    if (!folder.has('Cargo.toml')) return undefined;
    // Cargo reports a broken manifest itself, with its line.
    const manifest = (await folder.peek('Cargo.toml')).replace(/#.*/g, '');
    const scope = /^[ \t]*\[workspace[\].]/m.test(manifest) ? ' --workspace' : '';
    const builds = [build(folder, 'build', `cargo build${scope} --all-targets`)];
    const usesClippy = folder.has('clippy.toml', '.clippy.toml') || /lints\.clippy|^[ \t]*clippy\b/m.test(manifest);
    if (usesClippy && (await hasComponent(folder, 'cargo-clippy'))) {
      builds.push(build(folder, 'clippy', `cargo clippy${scope} --all-targets`, { needs: ['build'] }));
    }
    if (await hasComponent(folder, 'cargo-fmt')) builds.push(rustfmt(folder));
    builds.push(build(folder, 'test', `cargo test${scope} --no-fail-fast`, { needs: ['build'] }));
    return { builds };
  },
};
