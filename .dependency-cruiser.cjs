/** The folders of electron/, top row first. A folder imports only from the rows below its own. */
const rows = [
  ['desktop', 'cli'],
  ['server'],
  ['app'],
  ['autofix', 'rigor'],
  ['chat'],
  ['engines'],
  ['tools', 'skills'],
  ['permissions', 'builds', 'cheats'],
  ['workspace', 'diagnostics', 'git'],
  ['checkpoints', 'syntax', 'settings'],
  ['platform'],
];

const tests = '\\.test\\.ts$';
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const layers = rows.flatMap((row, index) =>
  row.map((folder) =>
    forbid(
      `layer-${folder}`,
      { path: `^electron/${folder}/`, pathNot: tests },
      { path: '^electron/', pathNot: `^electron/(${[folder, ...rows.slice(index + 1).flat()].join('|')})/` },
    ),
  ),
);

module.exports = {
  forbidden: [
    ...layers,
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid(
      'electron-only-in-the-shell',
      { pathNot: '^(electron/(desktop/|main\\.ts$|preload\\.ts$)|e2e/)' },
      { path: '(^|/)node_modules/electron/' },
    ),
    forbid('renderer-has-no-engine', { path: '^renderer/' }, { path: '^electron/' }),
    forbid('engine-has-no-renderer', { path: '^electron/' }, { path: '^renderer/' }),
    forbid('shared-stands-alone', { path: '^shared/' }, { path: '^(electron|renderer)/' }),
    forbid('no-node-in-the-window', { path: '^(renderer|shared)/', pathNot: tests }, { dependencyTypes: ['core'] }),
    forbid('no-test-code-in-the-product', { path: '^(electron|renderer|shared)/', pathNot: tests }, { path: '^e2e/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
