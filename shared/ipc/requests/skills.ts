export const skillRequests = {};
