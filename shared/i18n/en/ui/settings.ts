export const settings = {
  title: 'Settings',
  search: 'Search settings',
  nothingFound: 'No setting matches. Try another word.',
  ofProject: 'In {{name}}',
  page: {
    plan: 'Plan mode',
    rigor: 'Rigor',
    skills: 'Skills',
    mcp: 'MCP servers',
    model: 'Model',
    appearance: 'Appearance',
    builds: 'Builds and editor',
    automation: 'Automation',
    rules: 'Approval rules',
  },
  theme: {
    label: 'Theme',
    system: 'System',
    light: 'Light',
    dark: 'Dark',
  },
  language: {
    label: 'Language',
    system: 'System',
  },
  parallelBuilds: {
    label: 'Builds at once',
    hint: 'How many independent builds run side by side.',
  },
  debounceMs: {
    label: 'Delay after a save, ms',
    hint: 'Several saves within this time start one run.',
  },
  checkpointMegabytes: {
    label: 'Checkpoints, MB',
    hint: 'For each project. Past this size, the oldest turns can no longer be undone.',
  },
  editorCommand: {
    label: 'Editor command',
    hint: 'Opens a problem in your own editor. Leave it empty for the built-in viewer.',
  },
  notInRange: 'Enter a whole number from {{min, number}} to {{max, number}}.',
  tooSmall: 'Enter a whole number, {{min, number}} or more.',
  rules: {
    host: 'Any page on this host',
    text: 'What the agent may do in {{name}} without asking.',
    none: 'No rules yet. “Auto-approve” on an approval card saves one.',
    tool: 'Any call of this tool',
    command: 'Commands that start with these words',
    remove: 'Remove {{rule}}',
  },
} as const;
