export const gitFailures = {};
