import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Journal } from './journal/journal.ts';
import { entriesOf, rulesOf, tasksOf } from './journal/task.ts';
import { skillFile, skillName } from './journal/task-skill.ts';
import { titleOf } from './journal/views.ts';

const SKILLS = '.greenloop/skills';

/** Saves a task's rules as a new skill of the project, never over another. Resolves to its file. */
export async function keepRules(workspace: Workspace, journal: Journal, taskId: number): Promise<string> {
  const task = tasksOf(journal.chat.log.events).find(({ from }) => from === taskId);
  const rules = task ? rulesOf(task) : [];
  if (!task || rules.length === 0) throw new FailureError('rigorNoRules');
  const subject = entriesOf(task, 'domains')[0]?.domains.join(', ') ?? titleOf(task);
  let name = skillName(subject);
  for (let serial = 2; existsSync(path.join(workspace.root, SKILLS, name)); serial++)
    name = `${skillName(subject)}-${serial}`;
  const file = `${SKILLS}/${name}/SKILL.md`;
  const content = Buffer.from(skillFile(name, subject, rules));
  await workspace.write({ author: 'user', changeSet: randomUUID() }, { file, content, expectedHash: null });
  journal.record({ kind: 'kept', task: taskId, path: file });
  return file;
}
