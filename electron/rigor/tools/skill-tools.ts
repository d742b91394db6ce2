import { z } from 'zod';
import { describeFailure } from '#shared/domain/failure.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Journal } from '../journal/journal.ts';
import { entriesOf, findsOf } from '../journal/task.ts';
import { type Desk, stageTool, words } from './stage-tool.ts';

function domainNamed(journal: Journal, given: string): string {
  const domains = entriesOf(journal.task, 'domains')[0]?.domains;
  if (!domains) throw journal.refusal('no domains are recorded yet.');
  const domain = domains.find((name) => name.toLowerCase() === given.toLowerCase());
  if (domain === undefined) throw journal.refusal(`"${given}" is not one of the domains: ${domains.join(', ')}.`);
  return domain;
}

export function findSkillsTool({ journal, installs }: Desk): Tool {
  return stageTool({
    name: 'rigor_find_skills',
    description:
      'Stage 2: search the sources that the user trusts for a skill or an MCP server for one domain. The query is a few keywords.',
    input: z.object({ domain: words, query: words }),
    admit: ({ domain }) => void domainNamed(journal, domain),
    async run({ domain: given, query }, { signal }) {
      const domain = domainNamed(journal, given);
      const { looked, finds } = await installs.sources(signal).search(`${query} ${domain}`, findsOf(journal.task));
      journal.record({ kind: 'search', domain, query, looked, finds });
      const places = looked.map(
        ({ location, failure }) => `- ${location}${failure ? ` (${describeFailure(failure)})` : ''}`,
      );
      const listed = finds.map(
        ({ id, kind, description }) => `- ${id} (${kind === 'skill' ? 'skill' : 'MCP server'}): ${description}`,
      );
      return {
        output: journal.say(
          places.length > 0
            ? `Looked in:\n${places.join('\n')}`
            : 'The user trusts no source yet. Do not install from anywhere else.',
          listed.length > 0 ? `Found:\n${listed.join('\n')}` : 'None found. That is recorded.',
        ),
      };
    },
  });
}

export function skipSkillsTool({ journal }: Desk): Tool {
  return stageTool({
    name: 'rigor_skip_skills',
    description: "Stage 2: record why none of a domain's finds fits.",
    input: z.object({ domain: words, reason: words }),
    admit({ domain: given }) {
      const domain = domainNamed(journal, given);
      const searched = entriesOf(journal.task, 'search').some((search) => search.domain === domain);
      if (!searched) throw journal.refusal(`you have not searched for "${domain}".`);
    },
    run({ domain, reason }) {
      journal.record({ kind: 'skipped', domain: domainNamed(journal, domain), reason });
      return Promise.resolve({ output: journal.say('Recorded.') });
    },
  });
}
