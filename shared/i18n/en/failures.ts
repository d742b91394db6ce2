import { agentFailures } from './agent-failures.ts';
import { autofixFailures } from './autofix-failures.ts';
import { chatFailures } from './chat-failures.ts';
import { configFailures } from './config-failures.ts';
import { gitFailures } from './git-failures.ts';
import { hostFailures } from './host-failures.ts';
import { mcpFailures } from './mcp-failures.ts';
import { modelFailures } from './model-failures.ts';
import { rigorFailures } from './rigor-failures.ts';
import { skillFailures } from './skill-failures.ts';
import { storageFailures } from './storage-failures.ts';

export const failures = {
  ...agentFailures,
  ...autofixFailures,
  ...chatFailures,
  ...gitFailures,
  ...mcpFailures,
  ...rigorFailures,
  ...skillFailures,
  ...storageFailures,
  ...configFailures,
  ...hostFailures,
  ...modelFailures,

  unexpected: 'Something went wrong: {{detail}}',
  badRequest: 'The request “{{method}}” is not valid: {{detail}}',
  notFound: '“{{name}}” no longer exists.',

  commandNeedsMove: 'Move Greenloop to Applications and start it from there, so that the command keeps working.',
  commandInTheWay: '{{path}} is in the way. Remove it, and try again.',
  commandNotInstalled: '{{path}} could not be made: {{detail}}',

  folderMissing: 'The folder {{path}} does not exist. Check the path, or choose another folder.',
  folderIsFile: '{{path}} is a file. Open the folder that holds it.',
  folderUnreadable: 'The folder {{path}} cannot be read: {{detail}}',
  folderTooLarge:
    'The folder {{path}} holds more than {{limit}} files that are not ignored. Open a smaller folder, or list the rest in .gitignore.',
  projectHeld: '{{path}} is already open in {{holder}} (process {{pid}}). Close it there first.',
  projectUntrusted: 'Nothing runs in this folder until you trust it.',
  commandUnconfirmed: 'The command of “{{name}}” is new or has changed. Confirm it first.',
  noBuilds: 'No builds were found in {{path}}. Describe them in .greenloop/build.yml.',
  problemsGone: '“{{name}}” has run again, and these problems are gone.',
  dataNewer: '{{path}} was written by a newer version of Greenloop. Update Greenloop to open it.',
  dataUnreadable:
    'Greenloop cannot open its data in {{path}}: {{detail}}. Nothing there was changed. If the file is damaged, move it away, and Greenloop starts an empty one.',

  fileMissing: 'The file {{path}} does not exist.',
  fileNotText: '{{path}} is binary or too large to show.',
  fileUnreadable: '{{path}} cannot be read: {{detail}}',
  fileOutsideProject: '{{path}} is outside the project.',
  fileChanged: '{{path}} changed just before it was written, so it was left as it is.',
  editorFailed: 'The editor command “{{command}}” did not start: {{detail}}. Change it in the settings.',
  checkpointFailed: 'No checkpoint could be taken, so nothing was changed: {{detail}}',
  leaseHeld: 'A chat or an autofix task is changing files. Wait for it, or stop it.',
  cardClosed: 'This card has been answered already.',

  turnInterrupted: 'Greenloop closed before this turn ended.',
  turnTooLong: 'The turn was stopped after {{limit}} requests to the model.',
  turnRepeats: 'The turn was stopped because the model kept repeating the same call.',

  onlyManualBuilds: 'All the builds in {{path}} are manual, so there is nothing to run.',
  dailyTokens: 'The daily limit of tokens ({{limit}}) was reached.',
} as const;
