import type { Fault } from './fault.ts';

type Sources = Record<string, string>;

/** What is particular to a fault. Sources may open with a line break, which is dropped. */
interface Draft {
  name: string;
  files: Sources;
  /** Its own program or test target, so that it runs whatever became of the visible tests. */
  hiddenTest: string;
  fix: { file: string; from: string; to: string };
}

interface Toolchain {
  files: Sources;
  build: string;
  hiddenFile: string;
  hiddenCommand: string;
}

const TOOLCHAINS = {
  typescript: {
    files: {
      '.gitignore': 'node_modules\n',
      'package.json': '{ "private": true, "type": "module" }\n',
      'tsconfig.json': `
{
  "compilerOptions": {
    "strict": true,
    "target": "es2023",
    "module": "nodenext",
    "allowImportingTsExtensions": true,
    "verbatimModuleSyntax": true,
    "noEmit": true,
    "types": []
  },
  "include": ["src"]
}
`,
    },
    build: 'node node_modules/typescript/bin/tsc --noEmit && node --test',
    hiddenFile: 'hidden.ts',
    hiddenCommand: 'node hidden.ts',
  },
  python: {
    files: { '.gitignore': '__pycache__/\n' },
    // Bytecode goes stale unnoticed when an edit keeps a file's size and falls in the same second.
    build: 'python3 -B -m unittest',
    hiddenFile: 'hidden.py',
    hiddenCommand: 'python3 -B hidden.py',
  },
  go: {
    files: { '.gitignore': '*.test\n', 'go.mod': 'module app\n\ngo 1.22\n' },
    build: 'go vet ./... && go test ./...',
    hiddenFile: 'hidden/hidden_test.go',
    hiddenCommand: 'go test -count=1 ./hidden',
  },
  rust: {
    files: {
      '.gitignore': '/target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    },
    build: 'cargo test --offline --quiet',
    hiddenFile: 'tests/hidden.rs',
    hiddenCommand: 'cargo test --offline --quiet --test hidden',
  },
  c: {
    files: {
      '.gitignore': '/run-tests\n',
      Makefile: '.PHONY: test\ntest:\n\t$(CC) -Wall -Werror -Isrc -o run-tests src/*.c tests/*.c\n\t./run-tests\n',
    },
    build: 'make',
    hiddenFile: 'hidden.c',
    hiddenCommand: 'cc -Wall -Werror -Isrc -o run-tests src/*.c hidden.c && ./run-tests',
  },
} satisfies Record<string, Toolchain>;

function trimmed(sources: Sources): Sources {
  return Object.fromEntries(Object.entries(sources).map(([name, text]) => [name, text.trimStart()]));
}

export function defineFault(set: Fault['set'], language: keyof typeof TOOLCHAINS, draft: Draft): Fault {
  const toolchain: Toolchain = TOOLCHAINS[language];
  const name = `${language}-${draft.name}`;
  const files = trimmed({ ...toolchain.files, ...draft.files });
  const { file, from, to } = draft.fix;
  const around = files[file]?.split(from);
  if (around?.length !== 2) throw new Error(`The fix of ${name} must match ${file} exactly once.`);
  return {
    name,
    set,
    build: toolchain.build,
    files,
    hidden: { files: trimmed({ [toolchain.hiddenFile]: draft.hiddenTest }), command: toolchain.hiddenCommand },
    solution: { [file]: around.join(to) },
  };
}
