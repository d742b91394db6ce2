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

/** The grammar ran out of time, or broke down. */
export class ParseGivenUp extends Error {}

type Library = typeof import('web-tree-sitter');

const load = createRequire(import.meta.url);
let runtime: { library: Promise<Library>; parsers: Map<Grammar, Promise<Parser>> } | undefined;
/** Held for good: once a parser is collected, the library frees it in that memory, and crashes where nothing can catch it. */
const damaged: unknown[] = [];

/** Hands the syntax tree of `text` to `read`. The tree lives in WebAssembly memory, so no node may outlive the call. */
export async function withSyntaxTree<Result>(
  grammar: Grammar,
  text: string,
  read: (root: Node) => Result,
  timeLimitMs: number,
): Promise<Result> {
  runtime ??= { library: loadLibrary(), parsers: new Map() };
  const used = runtime;
  const loading = used.parsers.get(grammar) ?? loadParser(used.library, grammar);
  used.parsers.set(grammar, loading);
  const [loaded] = await Promise.allSettled([loading]);
  if (runtime !== used) return withSyntaxTree(grammar, text, read, timeLimitMs);
  if (loaded.status === 'rejected') throw loaded.reason;
  try {
    return readTree(loaded.value, text, read, timeLimitMs);
  } catch (error) {
    if (!(error instanceof Error && (error.name === 'RuntimeError' || error instanceof RangeError))) throw error;
    // Some texts overflow its stack, which damages the memory that all the grammars share.
    damaged.push(used);
    runtime = undefined;
    throw new ParseGivenUp('The grammar broke down.', { cause: error });
  }
}

function readTree<Result>(parser: Parser, text: string, read: (root: Node) => Result, timeLimitMs: number): Result {
  // By the processor's time, so that a busy machine gives the same answers. The clock is cheaper to ask first.
  const [earliestEnd, start] = [performance.now() + timeLimitMs, process.threadCpuUsage()];
  const isLate = (): boolean =>
    performance.now() > earliestEnd && process.threadCpuUsage(start).user > timeLimitMs * 1000;
  const tree = parser.parse(text, null, { progressCallback: isLate });
  if (!tree) {
    // Otherwise the next text would be taken for the rest of this one.
    parser.reset();
    throw new ParseGivenUp('The grammar ran out of time.');
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/** A copy with a memory of its own, which `import` could give only once. */
async function loadLibrary(): Promise<Library> {
  const library = load('web-tree-sitter') as Library;
  delete load.cache[load.resolve('web-tree-sitter')];
  await library.Parser.init();
  return library;
}

async function loadParser(loading: Promise<Library>, grammar: Grammar): Promise<Parser> {
  const library = await loading;
  const file = load.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new library.Parser().setLanguage(await library.Language.load(file));
}
