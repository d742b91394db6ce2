import { translator } from '#shared/i18n/translator.ts';
import { excerptOf } from '../skills/scan/hidden-text.ts';
import { scanSkill } from '../skills/scan/scan-skill.ts';
import { count, EXIT, print, printJson } from './output.ts';

export async function scanSkillCommand(dir: string, { json }: { json?: boolean }): Promise<number> {
  const findings = await scanSkill(dir);
  if (json) {
    printJson({ findings: findings.map(({ file, line, rule }) => ({ file, line, rule })) });
  } else if (findings.length === 0) {
    print('Scan finished: nothing flagged. It knows only common patterns, so read a skill before you trust it.');
  } else {
    const t = translator('en');
    for (const { file, line, rule, excerpt } of findings) {
      // A file's name can hide characters too.
      print(`${excerptOf(file)}:${line}: ${t(`scan:${rule}`)} (${rule})`);
      if (excerpt) print(`  ${excerpt}`);
    }
    print(`${count(findings.length, 'finding')}. Read these lines before you use the skill.`);
  }
  return findings.length > 0 ? EXIT.problems : EXIT.done;
}
