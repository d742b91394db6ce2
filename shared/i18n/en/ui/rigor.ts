export const rigor = {};
