// Commander wraps none of this, so it is written for 80 columns.

export const PROGRAM_HELP = `
Exit codes:
  0  green, or done
  1  problems remain, or the turn ended unfinished
  2  bad usage or configuration, no builds found, or no usable model

Environment:
  GREENLOOP_HOME            the data folder
  GREENLOOP_MODEL           the model, as for --model
  GREENLOOP_BASE_URL        the address of that model's server
  GREENLOOP_API_KEY         its key
  GREENLOOP_LOCAL_SERVERS   where to look for local model servers, or "none"
  GREENLOOP_BROWSER         the Chrome, Edge or Chromium to use
  NO_COLOR                  no colours

Examples:
  greenloop
  greenloop fix --model anthropic/NAME
  greenloop help fix`;

/** What follows the options in each command's help. */
export const COMMAND_HELP: Record<string, string> = {
  check: `
The builds are those of .greenloop/build.yml, or else the detected ones. Manual
ones are left out, and no model is needed. Exits 0 if green, and 1 if red.

Example:
  greenloop check --json > report.json`,
  fix: `
Takes errors, then warnings. The builds judge each attempt, and what is not a
fix is undone. Ctrl-C rolls back the task that is running. A command that would
need your approval is refused, unless --allow names it. Exits 0 if green.

Example:
  greenloop fix --model anthropic/NAME --allow "npm install"`,
  run: `
The answer goes to stdout. What the mode would ask you about is refused, unless
--allow names it, and the agent decides its own questions. In plan mode nothing
is changed, and the answer is the plan.

Example:
  greenloop run --mode plan --prompt "Add a login page"`,
  parse: `
With no --exit-code, unknown output is not taken for an error. Exits 0.

Example:
  cargo build 2>&1 | greenloop parse`,
  'scan-skill': `
Nothing is run. Exits 1 if anything is flagged.`,
  mcp: `
For another agent to start: in its MCP settings, name the command "greenloop"
with the arguments "mcp" and the project's path.`,
  doctor: `
The model in force gets one small request. The output holds no key, so it can go
into a bug report. Exits 1 if something that is needed or was chosen fails.`,
  serve: `
Prints an address with a secret token. Whoever has it can run commands as you.`,
};
