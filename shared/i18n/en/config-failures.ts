export const configFailures = {
  configSyntax: '{{file}}, line {{line}}: {{detail}}',
  parserRule: '{{file}}, line {{line}}: this rule is skipped. {{detail}}',
} as const;
