import type { Files } from './folders.ts';

/**
 * A quick, real build. In tsc's format it reports each `BUG name` in src/ as an error, each `NIT name` as a warning,
 * and a `SYNTAX` as the only error, since a compiler would stop there.
 */
const CHECKER = `
const fs = require('node:fs');
const found = fs.readdirSync('src').sort().flatMap((name) =>
  fs.readFileSync('src/' + name, 'utf8').split('\\n').flatMap((line, index) => {
    const [, kind, what] = /(BUG|NIT|SYNTAX) ?(\\w*)/.exec(line) ?? [];
    const label = { BUG: 'error TS2304', NIT: 'warning TS6133', SYNTAX: 'error TS1005' }[kind];
    return kind ? [{ kind, text: 'src/' + name + '(' + (index + 1) + ',1): ' + label + ': Found ' + what + '.' }] : [];
  }));
const syntax = found.filter(({ kind }) => kind === 'SYNTAX');
for (const { text } of syntax.length ? syntax : found) console.log(text);
process.exitCode = found.some(({ kind }) => kind !== 'NIT') ? 1 : 0;
`;

/** `more` is further YAML, continuing the definition of the build `check`. */
export function checkedProject(files: Files, more = ''): Files {
  return {
    'check.cjs': CHECKER,
    '.greenloop/build.yml': `builds:\n  check:\n    command: node check.cjs\n${more}`,
    ...files,
  };
}
