export const settings = {
  title: 'Settings',
  page: {
    model: 'Model',
    appearance: 'Appearance',
    builds: 'Builds and editor',
    automation: 'Automation',
    rules: 'Approval rules',
  },
  model: {
    open: 'Model settings',
    provider: 'Provider',
    providers: {
      anthropic: 'Anthropic',
      openai: 'OpenAI',
      google: 'Google',
      'openai-compatible': 'OpenAI-compatible',
    },
    name: 'Model name',
    nameHint: 'As the provider’s API spells it',
    nameMissing: 'Enter the model’s name.',
    baseUrl: 'Base URL',
    urlNeeded: 'The address of OpenRouter, Ollama, LM Studio, llama.cpp or the like.',
    urlOptional: 'Leave it empty, unless you reach the provider through a gateway.',
    urlWrong: 'Enter an address that starts with http:// or https://.',
    key: 'API key',
    keyPlace: {
      none: 'It goes to the system keychain, or failing that to a file that only you can read. A local server may need none.',
      keychain: 'A key is saved in the system keychain. Type another to replace it.',
      file: 'No keychain was found, so the key is saved in a file that only you can read.',
      environment: 'The key in use comes from an environment variable.',
    },
    removeKey: 'Remove the key',
    test: 'Test',
    working: 'Waiting for an answer…',
    answers: 'The model answers.',
    saved: 'Saved.',
    outranked:
      'Greenloop was started with the model {{model}}, named by --model or GREENLOOP_MODEL. That outranks what is saved here.',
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
    hint: 'Saves this close together start one run.',
  },
  editorCommand: {
    label: 'Editor command',
    hint: 'Opens a problem in your own editor. Leave it empty for the built-in viewer.',
  },
  autofixCard: 'The switch, the quiet time and the budgets',
  showSwitch: {
    label: 'Show autofix switch',
    hint: 'Hiding the switch leaves autofix on or off, as it is.',
  },
  warnings: {
    label: 'Fix warnings too',
    hint: 'In {{name}}, once no build has errors.',
  },
  quietSeconds: {
    label: 'Quiet time, seconds',
    hint: 'How long autofix waits after your last save.',
  },
  budgets: 'Budgets',
  taskAttempts: {
    label: 'Attempts per task',
    hint: 'At any limit, only the best attempt is kept.',
  },
  taskMinutes: {
    label: 'Minutes per task',
    hint: 'The builds’ time counts too.',
  },
  taskTokens: {
    label: 'Tokens per task',
    hint: 'Input and output together.',
  },
  dailyTokens: {
    label: 'Tokens per day',
    hint: 'For autofix in all projects together.',
  },
  notInRange: 'Enter a whole number from {{min, number}} to {{max, number}}.',
  tooSmall: 'Enter a whole number, {{min, number}} or more.',
  rules: {
    text: 'What the agent may do in {{name}} without asking.',
    none: 'No rules yet. “Auto-approve” on an approval card saves one.',
    tool: 'Any call of this tool',
    command: 'Commands that start with these words',
    remove: 'Remove {{rule}}',
  },
} as const;
