import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { loadConfig } from '../electron/builds/config/load-config.ts';
import { readSkill } from '../electron/skills/skill-file.ts';
import { parseServers } from '../electron/tools/mcp/config-file.ts';

const PAGES = [
  'README.md',
  ...readdirSync(path.join(CHECKOUT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(path.join(CHECKOUT, page), 'utf8');
const examples = (language) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)]
      .filter(([, info]) => info === language)
      .map(([, , text]) => text),
  );

test('every example of a build file, an MCP file and a skill loads', async () => {
  const [builds, servers, skills] = [
    examples('yaml'),
    examples('json'),
    examples('text').filter((text) => text.startsWith('---')),
  ];
  expect([builds, servers, skills].map(({ length }) => length > 0)).toEqual([true, true, true]);
  for (const text of builds)
    expect(await loadConfig(temporaryProject({ '.greenloop/build.yml': text }), {})).toMatchObject({ ok: true });
  for (const text of servers) {
    const listed = await parseServers(text, '.mcp.json');
    expect(new Set(listed.map((server) => 'entry' in server))).toEqual(new Set([true]));
  }
  for (const text of skills)
    expect((await readSkill(temporaryProject({ 'SKILL.md': text }))).description).toMatch(/\w/);
});

test('every link leads to a page and a heading that exist, and the README leads to every page', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replaceAll(/^```.*?^```|`[^`\n]*`/gms, '')
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].map(([, file, anchor]) => ({
      page,
      target: file ? path.posix.join(path.posix.dirname(page), file) : page,
      anchor,
    })),
  );
  expect(
    links.filter(
      ({ target, anchor }) =>
        !existsSync(path.join(CHECKOUT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
    ),
  ).toEqual([]);
  const fromReadme = links.filter(({ page }) => page === 'README.md').map(({ target }) => target);
  expect(PAGES.slice(1).filter((page) => !fromReadme.includes(page))).toEqual([]);
});
