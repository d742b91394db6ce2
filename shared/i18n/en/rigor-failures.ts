export const rigorFailures = {};
