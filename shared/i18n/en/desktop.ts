export const desktop = {
  quit: 'Quit Greenloop',
} as const;
