export const skills = {
  picker: {
    label: 'Skill',
    is: 'Skill: {{name}}',
    none: 'No skill',
    noneCaption: 'The agent loads one itself when it fits',
    manage: 'Manage skills…',
  },
  text: 'A skill is a folder with a SKILL.md that teaches the agent one kind of work. Pick one under the message box, or let the agent load it.',
  where:
    'To add one, put its folder in .greenloop/skills, .agents/skills or .claude/skills. For all your projects, put it in',
  source: { project: 'Project', user: 'Yours', builtIn: 'Built in' },
  builtIn: 'The formats of .greenloop/: builds, deploy entries, scripts and parser rules.',
  pickedOnly: 'Only when picked',
  faults: 'Not loaded',
  refresh: 'Look again',
  files: {
    title: 'Instruction files',
    text: 'Every chat starts with these. Those of a subfolder are added when the agent works there.',
    none: 'None yet. Write the project’s conventions in AGENTS.md or CLAUDE.md, at its root.',
    importedBy: 'Imported by {{file}}',
    outside: 'Not loaded: it is outside the project. The agent can ask you to let it read the file.',
    protected: 'Not loaded: it is a protected file. The agent can ask you to let it read the file.',
    unreadable: 'Not loaded: it is not text, or is over 1 MB.',
    tooLong: 'Too long: the agent gets its start, and can read the rest.',
  },
} as const;
