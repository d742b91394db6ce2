import path from 'node:path';
import type { Grammar } from './parse.ts';

interface Language {
  extensions: string;
  /** The node types that define something and may hold further definitions. */
  containers?: string;
  /** The node types that define something whose inside is its own business. */
  leaves: string;
}

const SCRIPT = {
  containers: 'class_declaration abstract_class_declaration class internal_module module interface_declaration',
  leaves: `function_declaration generator_function_declaration function_signature method_definition method_signature
    abstract_method_signature type_alias_declaration enum_declaration`,
};

export const LANGUAGES: Record<Grammar, Language> = {
  bash: { extensions: 'sh bash zsh ksh bats', leaves: 'function_definition' },
  'c-sharp': {
    extensions: 'cs csx',
    containers: `namespace_declaration file_scoped_namespace_declaration class_declaration struct_declaration
      interface_declaration record_declaration`,
    leaves: `method_declaration constructor_declaration destructor_declaration property_declaration enum_declaration
      delegate_declaration operator_declaration indexer_declaration local_function_statement`,
  },
  cpp: {
    extensions: 'c h cc cpp cxx c++ hh hpp hxx cu ino',
    containers: 'namespace_definition class_specifier struct_specifier union_specifier',
    leaves:
      'function_definition enum_specifier type_definition alias_declaration concept_definition preproc_function_def',
  },
  css: { extensions: 'css', containers: 'media_statement supports_statement', leaves: 'rule_set keyframes_statement' },
  go: {
    extensions: 'go',
    containers: 'type_spec',
    leaves: 'function_declaration method_declaration type_alias method_elem',
  },
  ini: { extensions: 'ini cfg', leaves: 'section' },
  java: {
    extensions: 'java',
    containers:
      'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
    leaves: 'method_declaration constructor_declaration compact_constructor_declaration',
  },
  javascript: { extensions: 'js jsx mjs cjs', ...SCRIPT },
  php: {
    extensions: 'php',
    containers: 'namespace_definition class_declaration interface_declaration trait_declaration enum_declaration',
    leaves: 'function_definition method_declaration',
  },
  powershell: {
    extensions: 'ps1 psm1',
    containers: 'class_statement',
    leaves: 'function_statement class_method_definition enum_statement',
  },
  python: {
    extensions: 'py pyi pyw',
    containers: 'class_definition',
    leaves: 'function_definition type_alias_statement',
  },
  ruby: {
    extensions: 'rb rake gemspec',
    containers: 'module class singleton_class',
    leaves: 'method singleton_method',
  },
  rust: {
    extensions: 'rs',
    containers: 'mod_item impl_item trait_item',
    leaves: `function_item function_signature_item struct_item enum_item union_item type_item const_item static_item
      macro_definition`,
  },
  tsx: { extensions: 'tsx', ...SCRIPT },
  typescript: { extensions: 'ts mts cts', ...SCRIPT },
};

export const LANGUAGE_NAMES =
  'C, C++, C#, CSS, Go, INI, Java, JavaScript, PHP, PowerShell, Python, Ruby, Rust, shell and TypeScript';

const INTERPRETERS: [RegExp, Grammar][] = [
  [/\b(ba|z|k|da)?sh\b/, 'bash'],
  [/\bpython/, 'python'],
  [/\bnode\b/, 'javascript'],
  [/\bruby\b/, 'ruby'],
  [/\bphp\b/, 'php'],
];

/** By the file's extension, or else by its `#!` line. */
export function grammarOf(name: string, text = ''): Grammar | undefined {
  const extension = path.extname(name).slice(1).toLowerCase();
  const grammars = Object.keys(LANGUAGES) as Grammar[];
  const shebang = /^#!.{0,100}/.exec(text)?.[0] ?? '';
  return (
    grammars.find((grammar) => LANGUAGES[grammar].extensions.split(' ').includes(extension)) ??
    INTERPRETERS.find(([program]) => program.test(shebang))?.[1]
  );
}
