export const storageFailures = {
  changesPruned:
    'These changes were removed to keep checkpoints within their size limit, so they can no longer be shown or undone. No file was touched.',
  changesUnrecorded:
    'Files may have changed, but no checkpoint could be taken afterwards: {{detail}}. The changes will be recorded once one can be.',
  changedAfterCrash:
    'These may have been changed by you after Greenloop was cut short, so they are left as they are: {{paths}}',
  undoOutOfReach: 'These changed but cannot be put back, since they are too large or ignored: {{paths}}',
  undoFailed: 'These could not be written, so they were not undone: {{paths}}. {{detail}}',
};
