import { createRequire } from 'node:module';
import type { Node, Parser } from 'web-tree-sitter';

export type Grammar =
  | 'bash'
  | 'c-sharp'
  | 'cpp'
  | 'css'
  | 'go'
  | 'ini'
  | 'java'
  | 'javascript'
  | 'php'
  | 'powershell'
  | 'python'
  | 'ruby'
  | 'rust'
  | 'tsx'
  | 'typescript';

export class ParseTimeout extends Error {}

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

/** Hands the syntax tree of `text` to `read`. The tree lives in WebAssembly memory, so no node may outlive the call. */
export async function withSyntaxTree<Result>(
  grammar: Grammar,
  text: string,
  read: (root: Node) => Result,
  timeLimitMs: number,
): Promise<Result> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const loaded = await parser;
  // By the processor's time, so that a busy machine gives the same answers. The clock is cheaper to ask first.
  const [earliestEnd, start] = [performance.now() + timeLimitMs, process.threadCpuUsage()];
  const isLate = (): boolean =>
    performance.now() > earliestEnd && process.threadCpuUsage(start).user > timeLimitMs * 1000;
  const tree = loaded.parse(text, null, { progressCallback: isLate });
  if (!tree) {
    // Otherwise the next text would be taken for the rest of this one.
    loaded.reset();
    throw new ParseTimeout(`The ${grammar} grammar ran out of time.`);
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

async function loadParser(grammar: Grammar): Promise<Parser> {
  runtime ??= import('web-tree-sitter').then(async (library) => {
    await library.Parser.init();
    return library;
  });
  const library = await runtime;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new library.Parser().setLanguage(await library.Language.load(file));
}
