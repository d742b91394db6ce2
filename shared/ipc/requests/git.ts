export const gitRequests = {};
