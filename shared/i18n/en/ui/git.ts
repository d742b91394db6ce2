export const git = {
  none: 'Not a git repository. Builds and undo work all the same.',
  untrusted: 'Shown once you trust the folder.',
  clean: 'No uncommitted changes.',
  detached: 'detached HEAD',
  operation: 'Under way: git {{operation}}.',
  ahead_one: '{{count}} commit ahead',
  ahead_other: '{{count}} commits ahead',
  behind_one: '{{count}} commit behind',
  behind_other: '{{count}} commits behind',
  status: {
    added: 'Added',
    modified: 'Modified',
    deleted: 'Deleted',
    renamed: 'Renamed',
    untracked: 'Untracked',
    conflicted: 'In conflict',
  },
} as const;
