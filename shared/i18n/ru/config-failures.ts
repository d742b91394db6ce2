import type { Russian } from '../catalogue.ts';
import type { configFailures as english } from '../en/config-failures.ts';

export const configFailures: Russian<typeof english> = {
  configSyntax: '{{file}}, строка {{line}}: {{detail}}',
  parserRule: '{{file}}, строка {{line}}: правило пропущено. {{detail}}',
};
