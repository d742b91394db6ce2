export const mcpFailures = {};
