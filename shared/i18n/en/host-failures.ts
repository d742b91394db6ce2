export const hostFailures = {
  disconnected: 'The connection to Greenloop was lost.',
} as const;
