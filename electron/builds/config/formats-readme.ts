/** `.greenloop/README.md`: all that a person or a model needs to add builds and parser rules. */
export const FORMATS_README: string = `# .greenloop

Greenloop keeps this project's builds running, and has a model fix what fails. The files here say what it runs and
how it reads the output. They take effect when saved. A new or changed command waits for the user's yes.

| File | Holds |
|---|---|
| \`build.yml\` | builds, deploy entries and scripts; \`build.schema.json\` lets an editor complete it |
| \`build.parser\` | rules that find problems in the output of builds |
| \`deploy.parser\` | the same, for deploy entries |
| \`output.parser\` | the same, for scripts |

## build.yml

\`\`\`yaml
builds:
  types: npx tsc --noEmit        # short for an entry with only a command
  lint:
    command: npx eslint .
    fix: npx eslint . --fix
  test:
    command: npx vitest run
    cwd: web
    env: { TZ: UTC }
    watch: ["web/**", "!web/docs/**"]
    needs: [types]
    timeout: 5m
  e2e:
    command: npx playwright test
    manual: true
deploy:
  web:
    command: npm run dev
    ready: http://localhost:5173
    restart: false
scripts:
  seed-db: npm run seed
\`\`\`

A **build** checks the project. It must end by itself, exit with 0 only when all is well, and leave the sources as
they are: never use a watch mode, \`--fix\` or \`--write\` in its \`command\`. A **deploy** entry is a process that keeps
running. A **script** runs on demand.

| Key | In | Meaning |
|---|---|---|
| \`command\` | all | Required. Runs in a terminal through the shell (cmd.exe on Windows). Builds get \`CI=1\`. |
| \`cwd\` | all | The folder to run in, from the project root. It must be inside the project. |
| \`env\` | all | Further environment variables. |
| \`matchers\` | all | Problem matchers for this command alone: see below. |
| \`watch\` | builds | Globs from the project root, whatever \`cwd\` is. \`!\` excludes. Default: all that git does not ignore. |
| \`needs\` | builds | Builds that must pass first. While one fails, this build is blocked. |
| \`fix\` | builds | A safe fixer, which autofix tries before it asks a model. |
| \`manual\` | builds | \`true\`: runs only on demand. |
| \`prompt\` | builds | In place of \`command\`: a read-only task for the model, run after all command builds have passed. Its findings never make the project red. |
| \`timeout\` | builds, scripts | \`90s\`, \`10m\`, \`1h 30m\`. Default: \`10m\` for builds, none for scripts. |
| \`ready\` | deploy | A URL that answers once it is ready, or a pattern to wait for in the output. |
| \`restart\` | deploy | \`false\` for a server that reloads by itself. Default: it restarts when a change leaves all green. |

Indent with spaces. Put a value in quotes if it starts with \`*\`, \`!\`, \`[\`, \`{\` or \`@\`, or holds \`: \` or \` #\`. Use single
quotes around backslashes.

## Parser files

Common tools need no rules, and neither does one that prints \`file:line:column: message\`. For other output, add a rule
to the parser file of that kind of job, and create the file if it is missing. These rules come before the built-in ones.

\`\`\`text
# FAIL src/cart.lua at 12: total is nil
error: ^FAIL (?<file>\\S+) at (?<line>\\d+): (?<message>.+)$

# [W12] old call in src/cart.lua:3:7
warning: ^\\[(?<code>W\\d+)\\] (?<message>.+) in (?<file>[^:]+):(?<line>\\d+):(?<column>\\d+)$

ignore: ^error: telemetry is off$
\`\`\`

- One rule a line: \`error: REGEX\`, \`warning: REGEX\` or \`ignore: REGEX\`, with no quotes or slashes around the
  expression. A line that starts with \`#\` is a comment.
- A rule is matched against one line of output at a time, without its colours.
- The named groups \`file\`, \`line\`, \`column\`, \`code\` and \`message\` are all optional.
- Expressions are RE2: no lookahead and no backreferences. A bad rule is reported with its line, and the rest go on.
- \`ignore:\` keeps a harmless line from counting as a problem. It cannot turn a failing command green. Keep it narrow,
  and never use it on a real problem. An agent needs the user's yes to add one.

## Matchers

A problem that spans lines needs a matcher in \`build.yml\`. Its patterns match consecutive lines, and the numbers name
groups: \`file\`, \`line\`, \`column\`, \`location\` (\`line,column\` in one group), \`severity\`, \`code\` and \`message\`.

\`\`\`yaml
builds:
  assets:
    command: ./check-assets
    matchers:
      - severity: warning        # when no group gives one; the default is error
        base: assets             # where relative file names start; the default is cwd
        patterns:
          - regexp: '^In (.+):$'
            file: 1
          - regexp: '^  line (\\d+): (.+)$'
            line: 1
            message: 2
            loop: true           # each further line that matches is another problem
\`\`\`
`;
