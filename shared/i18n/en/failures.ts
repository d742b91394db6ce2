import { configFailures } from './config-failures.ts';
import { hostFailures } from './host-failures.ts';
import { modelFailures } from './model-failures.ts';

export const failures = {
  ...configFailures,
  ...hostFailures,
  ...modelFailures,

  unexpected: 'Something went wrong: {{detail}}',
  badRequest: 'The request “{{method}}” is not valid: {{detail}}',
  notFound: '“{{name}}” no longer exists.',
  notAvailable: '{{feature}} is not available in this version of Greenloop.',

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
  dataUnreadable: 'Greenloop cannot open its data in {{path}}: {{detail}}. Nothing there was changed.',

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

  taskNoProgress: '{{attempts}} attempts in a row made nothing better.',
  taskTooManyProblems:
    'The build has {{limit}} problems or more, too many to judge a fix by. Bring the number down first.',
  onlyManualBuilds: 'All the builds in {{path}} are manual, so there is nothing to run.',
  taskBlocked: 'The model gave up: {{detail}}',
  taskAttempts: 'The limit of attempts for one task ({{limit}}) was reached.',
  taskTokens: 'The limit of tokens for one task ({{limit}}) was reached.',
  taskMinutes: 'The time limit for one task ({{limit}} min) was reached.',
  dailyTokens: 'The daily limit of tokens ({{limit}}) was reached.',
  taskStopped: 'The task was stopped.',
  taskInterrupted: 'Greenloop closed before the task ended.',
  taskFileSaved: 'You saved {{path}}, which the task had changed.',
  taskSavedMeanwhile: 'You saved {{path}} while the task ran, so the new problems may not be the model’s.',
  taskGitOperation: 'A {{operation}} is under way. Finish it first.',
  taskBuildsChanged: 'You changed the builds while the task ran.',
  taskBranchSwitched: 'The branch was switched.',
  taskFlaky: 'The tests passed on a second run with nothing changed.',
  taskEnvironment: 'The cause is outside the project: {{detail}}',
  taskUndoWaiting: 'Some files may hold your own saves. Say in the chat whether to undo them.',
} as const;
