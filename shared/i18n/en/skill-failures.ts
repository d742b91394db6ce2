export const skillFailures = {};
