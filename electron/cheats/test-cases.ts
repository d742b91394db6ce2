import { ancestors, descendants, field, isComment, parts, type SyntaxNode, siblings } from '../syntax/plain-tree.ts';
import { annotationText, type Call, functionName, isAnnotation, isFunction } from './calls.ts';
import type { Language } from './languages.ts';
import type { Source } from './source.ts';
import { tokensOf } from './tokens.ts';

export interface TestNode {
  name: string;
  /** All of the test, with its annotations where the grammar allows. */
  node: SyntaxNode;
  line: number;
}

const NAMES: Partial<Record<Language, RegExp>> = {
  python: /^test/,
  go: /^(Test|Fuzz|Example)(?![a-z])(?!Main$)/,
  ruby: /^test_/,
  php: /^test/,
  shell: /^test./,
};
const MARKED_AS_TEST =
  /^([\w.:\\]+[.:\\])?(test|rstest|Test|ParameterizedTest|RepeatedTest|TestFactory|Fact|Theory|TestCase|(Data)?TestMethod)(\(|$)/;
const DECLARING_CALL =
  /^[xf]?(it|test|specify|scenario|example)(\.(?!describe|step|before|after|use|extend|set)\w+)*$|^Deno\.test$|^t\.(Run|test)$|^[XFP]?It$/;

function annotationsOf(node: SyntaxNode): SyntaxNode[] {
  const own = node.children
    .filter(({ type }) => /^(modifiers|attribute_list)$/.test(type))
    .flatMap((list) => descendants(list));
  if (node.type === 'function_item' || node.type === 'mod_item') {
    for (const before of siblings(node, -1)) {
      if (before.type !== 'attribute_item' && !isComment(before)) break;
      own.push(before);
    }
  }
  return own.filter(isAnnotation);
}

/** Whether a runner would collect this function. */
function isTestFunction(node: SyntaxNode, { language, isTest }: Source): boolean {
  const name = functionName(node);
  const outer = ancestors(node);
  const modifiers = node.children.filter(({ type }) => /modifiers?$/.test(type)).flatMap((child) => tokensOf(child));
  if (
    modifiers.includes('private') ||
    modifiers.includes('protected') ||
    (language === 'java' && modifiers.includes('static'))
  )
    return false;
  if (
    outer.some(
      ({ type, text }) =>
        type === 'class_declaration' &&
        /^(\w+ )?abstract /.test(text) &&
        /Tests?\b/.test(text.split('{', 1)[0] ?? '') &&
        language === 'php',
    )
  )
    return false;
  if (annotationsOf(node).some((annotation) => MARKED_AS_TEST.test(annotationText(annotation)))) {
    // A Rust test behind another condition than `test` is not compiled.
    const conditions = [node, ...outer.filter(({ type }) => type === 'mod_item')]
      .flatMap(annotationsOf)
      .map(annotationText);
    return !conditions.some((text) =>
      /^cfg\((.*feature=|not\(test|any\(\)|(?!test\)|unix\)|windows\))\w+\))/.test(text),
    );
  }
  if (language === 'c') return /^((TYPED_)?TEST(_[FP])?|BOOST_\w+_TEST_CASE|START_TEST)$/.test(name);
  if (
    language === 'php' &&
    /@test\b/.test(
      siblings(node, -1)
        .next()
        .value?.text.match(/^\/\*\*[^]*/)?.[0] ?? '',
    )
  )
    return true;
  if (!isTest || !NAMES[language]?.test(name)) return false;
  if (language !== 'python') return true;
  const owner = outer.find(({ type }) => type === 'class_definition');
  const isFixture = node.parent?.type === 'decorated_definition' && /^@[\w.]*fixture/.test(node.parent.text);
  return (
    !isFixture &&
    !outer.some(isFunction) &&
    (!owner ||
      functionName(owner).startsWith('Test') ||
      parts(field(owner, 'superclasses')).some(({ text }) => text !== 'object'))
  );
}

function declaredBy({ node, name, links }: Call, { language, isTest }: Source): TestNode[] {
  const title = tokensOf(links.findLast(({ args }) => args && /^["'`]/.test(args[0]?.text ?? ''))?.args?.[0]).join(' ');
  if (language === 'c') {
    const block =
      /^(TEST_CASE|SCENARIO)$/.test(name) && node.parent ? siblings(node.parent, 1).next().value : undefined;
    return block ? [{ name: title, node: block, line: node.line }] : [];
  }
  return isTest && title !== '' && DECLARING_CALL.test(name) ? [{ name: title, node, line: node.line }] : [];
}

export function findTestNodes(source: Source): TestNode[] {
  const functions = source.nodes
    .filter((node) => isFunction(node) && isTestFunction(node, source))
    .map((node): TestNode => {
      const macroArguments = source.language === 'c' ? tokensOf(field(field(node, 'declarator'), 'parameters')) : [];
      return {
        name: [functionName(node), ...macroArguments].join(''),
        node: node.parent?.type === 'decorated_definition' ? node.parent : node,
        line: (field(node, 'name') ?? node).line,
      };
    });
  return [...functions, ...source.calls.flatMap((call) => declaredBy(call, source))];
}
