import type { LearnedRule } from '#shared/domain/rigor.ts';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function listRules(rules: readonly LearnedRule[]): string {
  return rules.map(({ rule, source }) => `- ${oneLine(rule)} (Source: ${oneLine(source)})`).join('\n');
}

/** A name that is valid for a skill, from the Latin words of `subject`. */
export function skillName(subject: string): string {
  const words = subject.toLowerCase().match(/[a-z\d]{1,12}/g) ?? [];
  return [...(words.length > 0 ? words.slice(0, 3) : ['learned']), 'rules'].join('-');
}

/** The task's skill as a `SKILL.md`. */
export function skillFile(name: string, subject: string, rules: readonly LearnedRule[]): string {
  const description = JSON.stringify(`Rules learned from reviews of work on: ${oneLine(subject).slice(0, 900)}`);
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${listRules(rules)}\n`;
}
