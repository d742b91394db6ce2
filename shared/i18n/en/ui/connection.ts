export const connection = {
  noToken: {
    title: 'This address has no token',
    text: 'Open the whole address that this command printed in your terminal, with its “?token=” part.',
  },
  refused: {
    title: 'This token is not valid',
    text: 'Greenloop makes a new token each time it starts. Open the latest address that this command printed in your terminal.',
  },
  lost: {
    title: 'Greenloop is not answering',
    text: 'Check that this command is still running in your terminal. This page keeps trying.',
  },
  banner:
    'The connection was lost, so what you see may be out of date. Reconnecting… If Greenloop has stopped, start it again.',
} as const;
