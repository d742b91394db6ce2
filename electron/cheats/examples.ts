import { isComment, type SyntaxNode } from '../syntax/plain-tree.ts';
import { type Mark, markOfLine } from './marks.ts';
import { type Source, withoutPunctuation } from './source.ts';

/** The lines that say what a documented example gives, by their number. */
function expectedLines(node: SyntaxNode, { language, isTest, lines }: Source): number[] {
  if (language === 'python' && node.type === 'string') {
    const own = node.text.split('\n').map((line) => line.trim());
    return own.flatMap((line, at) =>
      /^(>>>|\.\.\.) /.test(own[at - 1] ?? '') && !/^(>>>|\.\.\.|"""|'''|$)/.test(line) ? [node.line + at] : [],
    );
  }
  if (language === 'rust' && isComment(node)) return /^\/\/[/!] *assert\w*!/.test(node.text) ? [node.line] : [];
  if (language !== 'go' || !isTest || !isComment(node) || !/^\/\/ *(unordered )?output:/i.test(node.text)) return [];
  const length = lines.slice(node.line - 1).findIndex((line) => !line.trim().startsWith('//'));
  return Array.from({ length: Math.max(1, length) }, (_, at) => node.line + at);
}

/** Tests that live in documentation: Python's doctests, Go's examples and Rust's doc tests. */
export function findExamples(source: Source): { lax: Mark[]; strict: Mark[] } {
  const strict = source.nodes
    .flatMap((node) => expectedLines(node, source))
    .map((line) => {
      const text = source.lines[line - 1] ?? '';
      // In Rust the line also holds the call, whose names may follow a rename.
      const expected =
        source.language === 'rust' ? text.match(/assert\w*|\b\d[\d.]*|"[^"]*"/g)?.join() : withoutPunctuation(text);
      return markOfLine(source, 'expectationChanged', `example ${expected}`, line);
    });
  const skips =
    source.language === 'rust'
      ? /^\s*\/\/[/!] *```.*\b(ignore|no_run|should_panic|compile_fail)/
      : /^\s*>>>.*doctest: *\+SKIP/;
  const lax = source.lines.flatMap((line, at) =>
    skips.test(line) ? [markOfLine(source, 'testSkipped', 'example', at + 1)] : [],
  );
  return { lax, strict };
}
