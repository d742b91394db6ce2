export const autofixFailures = {
  taskNoProgress: '{{attempts}} attempts in a row made nothing better.',
  taskTooManyProblems:
    'The build has {{limit}} problems or more, too many to judge a fix by. Bring the number down first.',
  taskBlocked: 'The model gave up: {{detail}}',
  taskAttempts: 'The limit of attempts for one task ({{limit}}) was reached.',
  taskTokens: 'The limit of tokens for one task ({{limit}}) was reached.',
  taskMinutes: 'The time limit for one task ({{limit}} min) was reached.',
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
};
