export const approval = {
  title: 'The agent asks for approval',
  why: {
    mode: 'In this mode, every such step needs your yes.',
    notAllowed: 'No saved rule allows this.',
    outsideProject: 'This reaches outside the project.',
    protectedFile: 'This touches a protected file.',
    destructive: 'This command can destroy data.',
    unparsable: 'Greenloop cannot tell all that this command would do. Read it with care.',
  },
  parameters: 'Parameters',
  approve: 'Approve',
  save: 'Save',
  reject: 'Reject',
  reason: 'Reason for rejecting (optional)',
  always: 'Auto-approve',
  saves: '“Auto-approve” will allow in this project:',
  undo: {
    title: 'Undo these files too?',
    text: 'They changed while the agent’s command was running, so they may hold your own saves.',
    keep: 'Keep them',
    undo: 'Undo them',
  },
} as const;
