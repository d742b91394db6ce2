/** As a Markdown code block, in a fence that nothing inside can close. */
export function fenced(info: string, text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}${info}\n${text.replace(/\n$/, '')}\n${fence}`;
}
