import { agentCalls, agentStream, reviews } from './agents.ts';
import { cheats, definitions } from './code.ts';
import { commands } from './commands.ts';
import { gitOutput, gitSecrets } from './git.ts';
import { logs, rules, terminal } from './logs.ts';
import { mcpFile } from './mcp.ts';
import { frontMatter, instructions, skillScan } from './skills.ts';
import { addresses, pages } from './web.ts';

export const TARGETS = {
  logs,
  terminal,
  rules,
  commands,
  cheats,
  definitions,
  skillScan,
  frontMatter,
  instructions,
  gitOutput,
  gitSecrets,
  pages,
  addresses,
  mcpFile,
  agentStream,
  agentCalls,
  reviews,
};
