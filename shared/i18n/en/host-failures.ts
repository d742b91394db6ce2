export const hostFailures = {
  disconnected: 'The connection to Greenloop was lost.',
  portInUse: 'Port {{port}} is already in use. Choose another with --port, or leave it out to get a free one.',
  portUnusable: 'Greenloop cannot listen on port {{port}}: {{detail}}. Choose another with --port.',
  uiNotBuilt: 'The interface is not built yet. Run “npm run build” in {{path}}.',
  desktopCrashed: 'The desktop app closed unexpectedly: {{detail}}.',
  senderRefused: 'Only Greenloop’s own window may make requests.',
} as const;
