import { Document, isScalar, visit } from 'yaml';
import {
  type BuildDefinition,
  DEFAULT_TIMEOUT_MS,
  type DeployDefinition,
  type JobDefinition,
  type ProjectConfig,
  type ScriptDefinition,
} from './definitions.ts';
import { formatDuration } from './duration.ts';
import { FORMATS_README } from './formats-readme.ts';
import { jsonSchemaText } from './schema.ts';

const HEADER = `# yaml-language-server: $schema=./build.schema.json
# What Greenloop runs in this project. README.md, beside this file, explains every key.
# While this file exists nothing is detected. Delete it to go back to detection.
`;

const SECTIONS = {
  builds: {
    about: 'Commands that check the project. They run again whenever a file that they watch changes.',
    example: [
      'lint:',
      '  command: npx eslint .',
      '  fix: npx eslint . --fix',
      'test:',
      '  command: npm test',
      '  watch: ["src/**", "test/**"]',
      '  needs: [lint]',
    ],
  },
  deploy: {
    about: 'Long-running processes. A started one restarts when all builds are green after a change.',
    example: ['web:', '  command: npm run dev', '  ready: http://localhost:5173'],
  },
  scripts: {
    about: 'Commands that run only on demand.',
    example: ['seed-db:', '  command: npm run seed'],
  },
};

type Entry = Record<string, unknown>;

/** Only what differs from the defaults is written. */
function entryOf({ command, cwd, env, matchers }: JobDefinition, own: Entry): Entry {
  return {
    command,
    cwd: cwd === '.' ? undefined : cwd,
    env: Object.keys(env).length > 0 ? new Map(Object.entries(env)) : undefined,
    ...own,
    matchers: matchers.length > 0 ? matchers : undefined,
  };
}

function buildEntry(build: BuildDefinition): Entry {
  return entryOf(build, {
    fix: build.fix,
    watch: build.watch,
    needs: build.needs.length > 0 ? build.needs : undefined,
    timeout: build.timeoutMs === DEFAULT_TIMEOUT_MS ? undefined : formatDuration(build.timeoutMs),
    manual: build.manual || undefined,
  });
}

function deployEntry(deploy: DeployDefinition): Entry {
  return entryOf(deploy, { ready: Object.values(deploy.ready ?? {})[0], restart: deploy.restart && undefined });
}

function scriptEntry(script: ScriptDefinition): Entry {
  return entryOf(script, { timeout: script.timeoutMs && formatDuration(script.timeoutMs) });
}

function section<Job extends JobDefinition>(
  key: keyof typeof SECTIONS,
  jobs: Job[],
  toEntry: (job: Job) => Entry,
): string {
  const { about, example } = SECTIONS[key];
  if (jobs.length === 0) return `# ${about}\n${key}:\n${example.map((line) => `  # ${line}\n`).join('')}`;
  const entries = new Map(jobs.map((job) => [job.name, toEntry(job)]));
  const document = new Document({ [key]: entries }, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(place, scalar) {
      if (place === 'key' && scalar.value === '<<') scalar.type = 'QUOTE_DOUBLE';
    },
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  return `# ${about}\n${document.toString({ lineWidth: 0, flowCollectionPadding: false })}`;
}

/** The files that "Customize" writes. The `build.yml` among them loads back to the same definitions. */
export function customizationFiles(config: ProjectConfig): { path: string; content: string }[] {
  const sections = [
    section('builds', config.builds, buildEntry),
    section('deploy', config.deploy, deployEntry),
    section('scripts', config.scripts, scriptEntry),
  ];
  return [
    { path: '.greenloop/build.yml', content: [HEADER, ...sections].join('\n') },
    { path: '.greenloop/README.md', content: FORMATS_README },
    { path: '.greenloop/build.schema.json', content: jsonSchemaText() },
  ];
}
