export const hostFailures = {
  disconnected: 'The connection to Greenloop was lost.',
  portInUse: 'Port {{port}} is already in use. Choose another with --port, or leave it out to get a free one.',
  portUnusable: 'Greenloop cannot listen on port {{port}}: {{detail}}. Choose another with --port.',
  uiNotBuilt: 'The interface is not built yet. Run “npm run build” in {{path}}.',
  desktopCrashed: 'The desktop app closed unexpectedly: {{detail}}.',
  senderRefused: 'Only Greenloop’s own window may make requests.',
  browserMissing:
    'No browser was found. Install Google Chrome, Microsoft Edge or Chromium, or set GREENLOOP_BROWSER to the path of one.',
  browserNotAtPath:
    'GREENLOOP_BROWSER names {{path}}, which is not a program. Set it to the path of Chrome, Edge or Chromium, or unset it.',
  browserFailed: 'The browser {{path}} did not start: {{detail}}. Update it, or name another in GREENLOOP_BROWSER.',
  scanNeedsFolder: '{{path}} is a file. Name the skill’s folder, so that all of its files are scanned.',
} as const;
