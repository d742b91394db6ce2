import { planning } from '../../chat/workflow/planning.ts';
import { building } from '../../chat/workflow/run-builds.ts';
import { steering } from '../../chat/workflow/steering.ts';
import { subtasks } from '../../chat/workflow/subtasks.ts';
import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|py|go|rs|java|kts?|scala|cs|fs|[ch](pp|xx)?|cc|mm?|rb|php|swift|dart|exs?|lua|zig|sh|ps1|vue|svelte|html)$/i;

/** Until the user has chosen, Flow is on in a folder with code. */
export function isFlowOn({ trust, workspace }: Project): boolean {
  return trust.preferences.flow ?? workspace.files().some((file) => SOURCE_FILE.test(file));
}

/** Builds, questions, modes, subtasks and plans. */
export function workflowFeatures(project: Project): Feature[] {
  const { chats, jobs } = project;
  return [building(jobs.builds), steering(chats), subtasks(chats), planning({ flow: () => isFlowOn(project) })];
}
