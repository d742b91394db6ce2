export const rigorRequests = {};
