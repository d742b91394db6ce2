/** What each rule of the skill scan has found. */
export const scan = {};
