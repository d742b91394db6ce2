import { approval } from './approval.ts';
import { autofix } from './autofix.ts';
import { chat } from './chat.ts';
import { common } from './common.ts';
import { connection } from './connection.ts';
import { editor } from './editor.ts';
import { feed } from './feed.ts';
import { git } from './git.ts';
import { jobs } from './jobs.ts';
import { mcp } from './mcp.ts';
import { models } from './models.ts';
import { palette } from './palette.ts';
import { plan } from './plan.ts';
import { projects } from './projects.ts';
import { rigor } from './rigor.ts';
import { settings } from './settings.ts';
import { skills } from './skills.ts';

export const ui = {
  approval,
  autofix,
  chat,
  common,
  connection,
  editor,
  feed,
  git,
  jobs,
  mcp,
  models,
  palette,
  plan,
  projects,
  rigor,
  settings,
  skills,
};
