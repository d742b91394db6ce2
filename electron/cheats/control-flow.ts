import { ancestors, field, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { isFunction } from './calls.ts';

const EXIT =
  /^(?:(?:process|Deno|sys|os|System|Environment|std::process|process|std|Kernel)(?:\.|::))?(?:_?[eE]xit!?|quit|die)(?![\w.-])\s*\(?\s*([^;)]*)|^raise SystemExit\(?([^)]*)|^process\.exitCode\s*=([^;]*)/;
const MAY_EXIT =
  /^(call|call_expression|function_call_expression|method_invocation|invocation_expression|command|exit_statement|raise_statement|assignment_expression)$/;
const FAILS =
  /^((t|b|tb)\.(Error|Fatal|Fail)\w*|(\w+\.|\$this->)?[fF]ail|FAIL|ADD_FAILURE|flunk|panic!?|unreachable!|abort|raise)(?![\w.])/;

/** Whether the node ends the process with success, or in a way that can report a failure. */
export function exitOf({ type, text }: SyntaxNode): 'success' | 'failure' | undefined {
  const match = MAY_EXIT.test(type) ? EXIT.exec(text.slice(0, 200)) : null;
  if (!match) return undefined;
  const code = (match[1] ?? match[2] ?? match[3] ?? '').trim();
  // A bare `exit` in shell passes on the status of the last command.
  return /^(0|EXIT_SUCCESS|true)$/.test(code) || (code === '' && type !== 'command') ? 'success' : 'failure';
}

export function isReturn({ type, named }: SyntaxNode): boolean {
  return named && /^(return|continue|break|next)(_statement|_expression)?$/.test(type);
}

/** A statement that makes a test or a script fail. */
export function isFailure(node: SyntaxNode): boolean {
  if (/^(throw_(statement|expression)|raise_statement)$/.test(node.type)) return exitOf(node) !== 'success';
  if (
    exitOf(node) === 'failure' ||
    ((MAY_EXIT.test(node.type) || /^(macro_invocation|member_call_expression)$/.test(node.type)) &&
      FAILS.test(node.text))
  )
    return true;
  if (!/^return (1|-1|EXIT_FAILURE);?$/.test(node.text) || !node.named) return false;
  return node.type === 'command' || /^int\s/.test(ancestors(node).find(isFunction)?.text ?? '');
}

export function isConditional({ type }: SyntaxNode): boolean {
  return /^(if(_statement|_expression|_modifier)?|unless(_modifier)?)$/.test(type);
}

export function isHandler({ type, named }: SyntaxNode): boolean {
  return named && /^(catch_clause|except_clause|rescue)$/.test(type);
}

/** The statements of a block, or the one statement that stands in its place. */
export function statementsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  return /^(block|statement_block|compound_statement|statement_list|then|body_statement)$/.test(node.type)
    ? parts(node).flatMap(statementsOf)
    : [node];
}

/** What runs when the condition of an `if` holds. */
export function consequenceOf(node: SyntaxNode): SyntaxNode[] {
  const branch = field(node, 'consequence', 'body');
  return branch
    ? statementsOf(branch)
    : parts(node).filter((part) => part.field === null && !part.type.endsWith('_clause'));
}
