import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { readSkill } from './skill-file.ts';
import { findSkill, SkillLibrary } from './skill-library.ts';

const read = (content) => readSkill(path.join(temporaryProject({ 'pdf/SKILL.md': content }), 'pdf'));
const skill = (description, name = '') => `---\nname: ${name}\ndescription: ${description}\n---\n${description} body`;

test.each([
  ['name: pdf\ndescription: Fills forms\nlicense: MIT\nmetadata:\n  v: 1\nallowed-tools: [Read]', 'Fills forms'],
  ['description: Fills forms', 'Fills forms'],
  ['nmae: pdf\ndescription: Fills forms\ncolour: red', 'Fills forms'],
  ['name: PDF Tools\nDescription: 2024', '2024'],
  [
    'name: pdf\ndescription: Use when: a "form" is\n  given: any\n# note\nargument-hint: [a] [b]',
    'Use when: a "form" is given: any',
  ],
  ['description: >\n  Fills\n  forms\nwhen: a: b', 'Fills forms'],
  ['description: `pdf` files', '`pdf` files'],
  [`description: ${'x'.repeat(1100)}`, 'x'.repeat(1024)],
])('the front matter %j loads', async (frontMatter, description) => {
  const body = 'One\n---\nTwo';
  expect(await read(`---\n${frontMatter}\n---\n${body}\n`)).toEqual({
    name: 'pdf',
    description,
    body,
    pickedOnly: false,
  });
});

const RUSSIAN = '---\r\ndescription: Заполняет формы и проверяет их\r\n---\r\nСначала прочитайте документ целиком.\r\n';
test.each([
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${RUSSIAN}`)],
  ['UTF-16', Buffer.from(`\uFEFF${RUSSIAN}`, 'utf16le')],
  ['windows-1251', iconv.encode(RUSSIAN, 'windows-1251')],
])('a skill in %s with CRLF loads', async (_encoding, bytes) => {
  expect(await read(bytes)).toMatchObject({
    description: 'Заполняет формы и проверяет их',
    body: 'Сначала прочитайте документ целиком.',
  });
});

test.each([
  ['# No front matter', 'skillFrontMatterMissing'],
  ['---\ndescription: never closed', 'skillFrontMatterMissing'],
  ['---\n---\nBody', 'skillDescriptionMissing'],
  ['---\nname: pdf\ndescription:\n---', 'skillDescriptionMissing'],
  ['---\ndescription: [unclosed\n---', 'skillFrontMatterBroken'],
  [Buffer.from([0, 1, 2]), 'skillUnreadable'],
])('%j is refused as %s', async (content, code) => {
  await expect(read(content)).rejects.toMatchObject({ failure: { code } });
});

test('the library takes every place, the earlier first, and reports what it skips', async () => {
  const root = temporaryProject({
    '.greenloop/skills/a/SKILL.md': skill('first'),
    '.agents/skills/b/SKILL.md': skill('b', 'bee'),
    '.claude/skills/a/SKILL.md': skill('second'),
    '.claude/skills/bad/SKILL.md': 'Nothing',
    '.claude/skills/c/skill.md': skill('c'),
    '.claude/skills/README.md': 'Not a skill',
  });
  const home = path.join(root, '..', 'home');
  writeFiles(home, {
    'data/skills/d/SKILL.md': skill('d'),
    '.claude/skills/e/SKILL.md': skill('e'),
    'f/SKILL.md': skill('f'),
  });
  mkdirSync(path.join(home, '.agents/skills'), { recursive: true });
  symlinkSync(path.join(root, '.agents/skills/b'), path.join(root, '.claude/skills/b'), 'junction');
  symlinkSync(path.join(home, 'f'), path.join(root, '.claude/skills/out'), 'junction');
  const library = new SkillLibrary({ root, home, dataFolder: path.join(home, 'data') });

  const { skills, faults } = await library.load();
  expect(skills.map(({ name, source }) => `${name} ${source}`).join()).toBe(
    'a project,b project,c project,d user,e user,greenloop-config builtIn',
  );
  expect(findSkill(skills, 'bee')?.name).toBe('b');
  expect(faults.map(({ code, params }) => [code, params?.file])).toEqual([
    ['skillNameTaken', '.claude/skills/a/SKILL.md'],
    ['skillFrontMatterMissing', '.claude/skills/bad/SKILL.md'],
    ['skillLinkRefused', '.claude/skills/out/SKILL.md'],
  ]);

  symlinkSync(path.join(home, 'f'), path.join(home, '.agents/skills/f'), 'junction');
  writeFiles(root, { '.greenloop/skills/a/SKILL.md': skill('changed') });
  const later = await library.load();
  expect([findSkill(later.skills, 'a')?.description, findSkill(later.skills, 'f')?.source]).toEqual([
    'changed',
    'user',
  ]);
});
