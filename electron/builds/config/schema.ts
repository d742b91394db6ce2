import { z } from 'zod';
import type { FailureCode } from '#shared/domain/failure.ts';
import { parseDuration } from './duration.ts';

/** An issue's message is the code of its failure, so that it can be worded in any language. */
const fails = (code: FailureCode) => ({
  error: ({ input }: { input?: unknown }): FailureCode => (input === undefined ? 'configMissingKey' : code),
});

/** Goes before each name that the user chose: zod drops the key `__proto__`, and objects reorder numeric keys. */
export const NAME_MARK = '\0';

const scalar = (code: FailureCode) => z.union([z.string(), z.number(), z.boolean()], fails(code)).transform(String);
const text = scalar('configExpectedText');
const filled = text.pipe(
  z
    .string()
    .trim()
    .min(1, fails('configEmpty'))
    .regex(/^[^\0]*$/, fails('configBackslash')),
);
/** `"src\test"` is valid YAML, but holds a tab. */
const filePath = filled.pipe(z.string().regex(/^\P{Cc}*$/u, fails('configBackslash')));

/** A shell does not part words at the no-break spaces of a command that was copied from a page. */
const commandLine = filled.transform((line) =>
  line.replace(/("[^"]*"|'[^']*')|\u00a0/g, (_, quoted?: string) => quoted ?? ' '),
);

const flag = z.preprocess(
  (value) => {
    if (typeof value !== 'string') return value;
    if (/^(true|yes|on)$/i.test(value)) return true;
    return /^(false|no|off)$/i.test(value) ? false : value;
  },
  z.boolean(fails('configExpectedFlag')),
);

const duration = z
  .union([z.string(), z.number()], fails('configDuration'))
  .transform((value) => parseDuration(String(value)))
  .pipe(z.number('configDuration' satisfies FailureCode));

function oneOrMore<Item extends z.ZodType>(item: Item, code: FailureCode) {
  return z.union([z.array(item), item.transform((one) => [one])], fails(code));
}

/** A mapping with these keys, of which an empty one counts as absent. The issue for any other key lists them. */
function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  const toObject = (value: unknown): unknown => {
    if (!(value instanceof Map)) return value;
    const entries = [...(value as Map<string, unknown>)].flatMap(([key, entry]) => {
      if (known.includes(key)) return entry === null || entry === '' ? [] : [[key, entry]];
      return key.startsWith('x-') ? [] : [[NAME_MARK + key, entry]];
    });
    return Object.fromEntries(entries);
  };
  const object = z.strictObject(shape, {
    error: ({ code }) => (code === 'unrecognized_keys' ? known.join(' ') : ('configExpectedMap' satisfies FailureCode)),
  });
  return z.preprocess(toObject, object.meta({ patternProperties: { '^x-': {} } }));
}

/** A mapping from names of the user's choice, as a list of pairs in the file's order. */
function named<Entry extends z.ZodType>(entry: Entry) {
  const marked = (value: unknown): unknown => {
    if (Array.isArray(value) && value.length === 0) return {};
    if (!(value instanceof Map)) return value;
    return Object.fromEntries([...(value as Map<string, unknown>)].map(([name, item]) => [NAME_MARK + name, item]));
  };
  return z
    .preprocess(marked, z.record(z.string(), entry, fails('configExpectedMap')))
    .transform((record) => Object.entries(record).map(([name, item]) => [name.slice(1), item] as const));
}

const group = z.int(fails('configExpectedNumber')).min(0, fails('configExpectedNumber')).optional();

const pattern = settings({
  regexp: text.describe('An RE2 expression for one line of output.'),
  file: group,
  location: group.describe('The group that holds "line" or "line,column".'),
  line: group,
  column: group,
  severity: group,
  code: group,
  message: group,
  loop: flag.optional().describe('On the last pattern: each further line that matches is another problem.'),
}).meta({ id: 'pattern' });

const matcher = settings({
  patterns: oneOrMore(pattern, 'configExpectedMap').describe('They match consecutive lines. Numbers name groups.'),
  severity: z.enum(['error', 'warning'], fails('configSeverity')).optional().describe('When no group gives one.'),
  base: filePath.optional().describe('The folder that relative file names start from. Default: cwd.'),
}).meta({ id: 'matcher' });

const job = {
  command: commandLine.optional().describe('Runs in a terminal, through the shell (cmd.exe on Windows).'),
  cwd: filePath.optional().describe('The folder to run in, from the project root.'),
  env: named(text.nullable()).optional().describe('Further environment variables.'),
  matchers: oneOrMore(matcher, 'configExpectedMap').optional().describe('Problem matchers for this command alone.'),
};

const build = settings({
  ...job,
  prompt: filled
    .optional()
    .describe('In place of a command: a read-only task for the model, run after all command builds have passed.'),
  watch: oneOrMore(filePath, 'configExpectedList')
    .optional()
    .describe('Globs from the project root; "!" excludes. Default: every file that git does not ignore.'),
  needs: oneOrMore(filled, 'configExpectedList').optional().describe('Builds that must pass first.'),
  fix: commandLine.optional().describe('A command that autofix tries before it asks a model.'),
  timeout: duration.optional().describe('Such as 90s, 10m or 1h 30m. A bare number is seconds. Default: 10m.'),
  manual: flag.optional().describe('Runs only on demand.'),
});

const deploy = settings({
  ...job,
  ready: filled
    .optional()
    .describe('A URL that answers once it is ready, or an RE2 pattern to wait for in the output.'),
  restart: flag.optional().describe('Restart when all builds are green after a change. Default: true.'),
});

const script = settings({
  ...job,
  timeout: duration.optional().describe('Such as 90s, 10m or 1h 30m. A bare number is seconds. Default: none.'),
});

/** `name: command` is short for an entry with nothing but a command. */
function section<Entry extends z.ZodType<{ command?: string }>>(entry: Entry) {
  const short = commandLine.transform((command) => ({ command }) as z.output<Entry>);
  return named(z.union([entry, short], fails('configExpectedEntry'))).nullish();
}

export const buildFileSchema = settings({
  builds: section(build).describe('Commands that check the project. They run again when their files change.'),
  deploy: section(deploy).describe('Long-running processes, such as a development server.'),
  scripts: section(script).describe('Commands that run on demand.'),
});

export const SECTIONS: string[] = Object.keys(buildFileSchema.out.shape);

export type BuildFile = z.output<typeof buildFileSchema>;
export type BuildEntry = z.output<typeof build>;
export type DeployEntry = z.output<typeof deploy>;
export type ScriptEntry = z.output<typeof script>;

/** The text of `build.schema.json`, with which editors complete `build.yml`. */
export function jsonSchemaText(): string {
  const schema = z.toJSONSchema(buildFileSchema, { io: 'input', target: 'draft-7' });
  return `${JSON.stringify({ $schema: schema.$schema, title: 'Greenloop build.yml', ...schema }, null, 2)}\n`;
}
