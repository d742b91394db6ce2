import { z } from 'zod';
import { fenced } from '../../platform/fenced.ts';
import type { Tool } from '../../tools/tool.ts';
import { hasWords, isQuoted } from '../journal/conditions.ts';
import { entriesOf, usersWords } from '../journal/task.ts';
import { type Desk, listOf, stageTool, words } from './stage-tool.ts';

const MOST_DOMAINS = 8;
const QUOTED_LENGTH = 3000;

export function domainsTool({ journal }: Desk): Tool {
  return stageTool({
    name: 'rigor_domains',
    description: 'Stage 1: record the fields of knowledge that the task needs, each in a few words.',
    input: z.object({ domains: listOf(MOST_DOMAINS) }),
    admit: () => journal.requireStep(['domains']),
    run({ domains }) {
      const distinct = new Map(domains.map((domain) => [domain.toLowerCase(), domain]));
      journal.record({ kind: 'domains', domains: [...distinct.values()] });
      return Promise.resolve({ output: journal.say('Recorded.') });
    },
  });
}

export function criteriaTool({ journal }: Desk): Tool {
  return stageTool({
    name: 'rigor_criteria',
    description:
      'Stage 3: record acceptance criteria, each from a measurement of the reference (a size, colour, position, count, structure or format).',
    input: z.object({ criteria: listOf(30) }),
    admit: () => journal.requireStep(entriesOf(journal.task, 'reference').length > 0 ? ['criteria', 'brief'] : []),
    run({ criteria }) {
      journal.record({ kind: 'criteria', criteria });
      return Promise.resolve({ output: journal.say('Recorded.') });
    },
  });
}

export function briefTool({ journal }: Desk): Tool {
  return stageTool({
    name: 'rigor_brief',
    description:
      "Stage 4: record what the result must be, each of the user's conditions word for word, and how the result will be checked. It cannot be changed later.",
    input: z.object({ result: words, conditions: listOf(50), checks: listOf(30) }),
    admit({ conditions }) {
      journal.requireStep(['brief']);
      const said = usersWords(journal.chat.log.events);
      const reworded = conditions.filter((condition) => !isQuoted(condition, said));
      if (!said.some(hasWords) || reworded.length === 0) return;
      const request = fenced(
        '',
        (usersWords(journal.task.events).join('\n\n') || (said.at(-1) ?? '')).slice(0, QUOTED_LENGTH),
      );
      throw journal.refusal(
        `the user did not write ${reworded.map((condition) => JSON.stringify(condition)).join(', ')}. Copy whole phrases exactly, with any "not" before them, and do not translate. The user wrote:\n${request}\n`,
      );
    },
    run(brief) {
      journal.record({ kind: 'brief', brief });
      return Promise.resolve({ output: journal.say('The brief is accepted.') });
    },
  });
}
