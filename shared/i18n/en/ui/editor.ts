export const editor = {
  diff: 'Diff',
  diffOf: '{{name}} diff',
  files: 'Changed files',
  sideBySide: 'Side by side',
  inline: 'Inline',
  before: 'Before',
  after: 'After',
  openFile: 'Open file',
  openInEditor: 'Open in editor',
  chooseEditor: 'Use my editor…',
  reload: 'Read the file again',
  readOnly: 'Read-only',
  line: 'line {{line}}',
  noChanges: {
    title: 'No difference',
    text: 'Taken together, these edits left the files as they were.',
  },
  notText: {
    title: 'Nothing to compare',
    text: 'This file is binary or too large to show. Open it in its own program.',
  },
} as const;
