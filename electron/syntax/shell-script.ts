import type { Node } from 'web-tree-sitter';
import { readHereDocument } from './here-document.ts';
import { ParseGivenUp, withSyntaxTree } from './parse.ts';
import { ensure, readWord, type ShellWord, UnclearSyntax } from './shell-word.ts';

export interface SimpleCommand {
  kind: 'command';
  /** Empty for a bare assignment or redirection. */
  words: ShellWord[];
  /** The values of the variables that it sets. */
  assigned: ShellWord[];
  redirects: { writes: boolean; target: ShellWord }[];
  /** What runs to produce its words. */
  substitutions: ShellScript[];
}

/** In an `and`, a step runs only after the one before has succeeded. An `any` promises only the order of the text. */
export type ShellScript = SimpleCommand | { kind: 'and' | 'any' | 'loop'; steps: ShellScript[] };

const MAX_LENGTH = 50_000;
/** A sound command needs a small part of this, but the grammar's time grows steeply on some broken ones. */
const TIME_LIMIT_MS = 1000;
const BLANKS = /^(?:[ \t](?:\\\n)*)*$/;
const BLANK_LINES = /^[ \t\n]*$/;
const SEPARATORS = new Set([';', '&', '&&', '||', '|', '|&', '(', ')', '$(', '<(', '>(', '`']);
const KEYWORDS = new Set('! { } if then elif else fi while until for do done'.split(' '));
const RESERVED = new Set([...KEYWORDS, ...'case esac function select coproc [[ ]]'.split(' ')]);
const GROUP =
  /^(program|pipeline|subshell|negated_command|do_group|(compound|if)_statement|(elif|else)_clause|\w+_substitution)$/;

/**
 * Every command that a POSIX shell or bash could run for `source`, or undefined when that is not certain. The grammar
 * is made for editors and forgives much, so only known shapes are taken, and every character must be accounted for.
 */
export async function parseShellScript(source: string): Promise<ShellScript | undefined> {
  if (source.length > MAX_LENGTH || /[\0-\x08\x0b-\x1f\x7f\uFEFF]/.test(source)) return undefined;
  const read = (root: Node): ShellScript => {
    ensure(!root.hasError && BLANK_LINES.test(source.slice(0, root.startIndex) + source.slice(root.endIndex)));
    return new ScriptReader(source).statement(root);
  };
  return withSyntaxTree('bash', source, read, TIME_LIMIT_MS).catch((error: unknown) => {
    if (error instanceof UnclearSyntax || error instanceof ParseGivenUp) return undefined;
    throw error;
  });
}

export function simpleCommand(words: ShellWord[] = []): SimpleCommand {
  return { kind: 'command', words, assigned: [], redirects: [], substitutions: [] };
}

class ScriptReader {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  statement(node: Node): ShellScript {
    if (GROUP.test(node.type)) return { kind: 'any', steps: this.#steps(node) };
    switch (node.type) {
      case 'list':
        return { kind: this.#isConjunction(node) ? 'and' : 'any', steps: this.#steps(node) };
      case 'while_statement':
        return { kind: 'loop', steps: this.#steps(node) };
      case 'for_statement':
        return this.#forLoop(node);
      case 'redirected_statement':
        return this.#redirected(node);
      case 'variable_assignment':
        return this.#command([node]);
      case 'test_command':
        ensure(node.firstChild?.type === '[');
        return this.#command(operands(node));
      default:
        ensure(['command', 'declaration_command', 'variable_assignments'].includes(node.type));
        return this.#command(node.children);
    }
  }

  #between(before: Node, after: Node): string {
    return this.#source.slice(before.endIndex, after.startIndex);
  }

  /** The grammar may take `a | b && c` for `a | (b && c)`, so a list right after a pipe promises nothing. */
  #isConjunction(list: Node): boolean {
    const before = this.#source.slice(0, list.startIndex).trimEnd().slice(-2);
    return list.children.some(({ type }) => type === '&&') && !/(\||\|&|!)$/.test(before);
  }

  #steps(node: Node, children: Node[] = node.children): ShellScript[] {
    const trailing = this.#source.slice(node.lastChild?.endIndex ?? node.startIndex, node.endIndex);
    ensure(BLANK_LINES.test(trailing) && (node.firstChild ?? node).startIndex === node.startIndex);
    return children.flatMap((child, index) => {
      const previous = children[index - 1];
      const gap = previous ? this.#between(previous, child) : '';
      ensure(BLANKS.test(gap) || BLANK_LINES.test(gap));
      if (child.type === 'comment') {
        ensure(/[ \t\n]/.test(this.#source[child.startIndex - 1] ?? ' ') && !child.text.includes('\n'));
        return [];
      }
      if (!child.isNamed) {
        ensure(SEPARATORS.has(child.type) || KEYWORDS.has(child.type));
        ensure(!KEYWORDS.has(child.type) || /[ \t\n;&|)<>]/.test(this.#source[child.endIndex] ?? ' '));
        return [];
      }
      if (previous?.isNamed) ensure(BLANK_LINES.test(gap) && gap.includes('\n'));
      return [this.statement(child)];
    });
  }

  #forLoop(node: Node): ShellScript {
    const [keyword, variable, ...others] = node.children;
    const body = others.pop();
    ensure(keyword?.type === 'for' && variable?.type === 'variable_name' && body && others[0]?.type === 'in');
    const header = others.filter(({ type }) => type !== ';');
    this.#ensureOneLine([keyword, variable, ...header]);
    ensure(/^[ \t\n;]+$/.test(this.#between(header.at(-1) ?? variable, body)));
    const assignment = simpleCommand();
    assignment.assigned = header.slice(1).map((value) => this.#word(value, assignment));
    ensure(assignment.assigned.length > 0);
    return { kind: 'loop', steps: [assignment, this.statement(body)] };
  }

  #redirected(node: Node): ShellScript {
    const body = node.childForFieldName('body');
    // The grammar loses the dash of `python - <<EOF`.
    const dash = body?.nextSibling?.type === 'heredoc_redirect' && /^ +- +<</.test(this.#source.slice(body.endIndex));
    this.#ensureOneLine(node.children.slice(dash ? 1 : 0));
    const script = body ? this.statement(body) : simpleCommand();
    // The grammar hangs the redirection of `a && b > file` on the whole list.
    const own = body && lastCommand(body, script);
    const command = own ?? simpleCommand();
    if (dash) command.words.push({ text: '-', kind: 'literal' });
    const following = node.children.slice(body ? 1 : 0).flatMap((child) => this.#redirect(child, command));
    const steps = [...(own ? [] : [command]), script, ...following];
    return steps.length === 1 ? script : { kind: 'any', steps };
  }

  /** Returns the commands that continue the line of a here-document. */
  #redirect(node: Node, command: SimpleCommand): ShellScript[] {
    if (node.type === 'heredoc_redirect') {
      const line = readHereDocument(node, this.#source);
      this.#ensureOneLine(line);
      const rest = line.slice(1);
      const redirects = rest.filter(({ type }) => type === 'file_redirect');
      for (const redirect of redirects) this.#redirect(redirect, command);
      const following = rest.slice(redirects.length);
      ensure(following.length === 0 || /^(\||&&)/.test(following[0]?.text ?? ''));
      return this.#steps(node, following);
    }
    ensure(node.type === 'file_redirect' || node.type === 'herestring_redirect');
    if (/^\d?[<>]&[\d-]$/.test(node.text)) return [];
    const target = node.lastChild;
    ensure(target);
    const operator = /^(?:\d?(>>|>\||>|<<<|<)|&>>?)[ \t]*$/.exec(
      this.#source.slice(node.startIndex, target.startIndex),
    );
    ensure(operator);
    const word = this.#word(target, command);
    if (operator[1] !== '<<<') command.redirects.push({ writes: operator[1] !== '<', target: word });
    return [];
  }

  #command(children: Node[]): SimpleCommand {
    this.#ensureOneLine(children);
    const command = simpleCommand();
    for (const child of children) {
      if (child.type === 'variable_assignment') this.#assignment(child, command);
      else if (child.type.endsWith('_redirect')) {
        // To a plain POSIX shell, `a &> file b` is two commands.
        ensure(!child.text.startsWith('&') && this.#redirect(child, command).length === 0);
      } else if (child.type === 'command_name') {
        ensure(child.firstChild && !RESERVED.has(child.text) && !/^\w+(\[|\+?=)/.test(child.text));
        command.words.push(this.#word(child.firstChild, command));
      } else if (!child.isNamed || child.type === 'variable_name') {
        ensure(/^(\w+|[[\]!]|[!=]?=)$/.test(child.text));
        command.words.push({ text: child.text, kind: 'literal' });
      } else command.words.push(this.#word(child, command));
    }
    return command;
  }

  #assignment(node: Node, command: SimpleCommand): void {
    const value = node.childForFieldName('value');
    ensure(/^[A-Za-z_]\w*=$/.test(this.#source.slice(node.startIndex, value?.startIndex ?? node.endIndex)));
    command.assigned.push(value ? this.#word(value, command) : { text: '', kind: 'literal' });
  }

  #word(node: Node, command: SimpleCommand): ShellWord {
    return readWord(node, (substitution) => command.substitutions.push(this.statement(substitution)));
  }

  #ensureOneLine(nodes: Node[]): void {
    nodes.forEach((node, index) => {
      const previous = nodes[index - 1];
      if (!previous) return;
      const gap = this.#between(previous, node);
      ensure(gap === '' ? /^([<>](?!\()|[&|])/.test(node.text) : BLANKS.test(gap));
    });
  }
}

/** The words of `[ ... ]`, which the grammar arranges as an expression. */
function operands(node: Node): Node[] {
  return ['test_command', 'unary_expression', 'binary_expression'].includes(node.type)
    ? node.children.flatMap(operands)
    : [node];
}

function lastCommand(node: Node, script: ShellScript): SimpleCommand | undefined {
  if (script.kind === 'command') return script;
  const step = script.steps.at(-1);
  const open = ['list', 'pipeline', 'negated_command'].includes(node.type);
  return open && node.lastChild && step ? lastCommand(node.lastChild, step) : undefined;
}
