import path from 'node:path';
import type { AgentChoice } from '#shared/domain/agents.ts';
import { prepareLaunch } from '../../engines/acp/launch.ts';
import type { Engine } from '../../engines/engine.ts';
import type { Project } from '../project.ts';

/** An agent's process ends with its turn, so there is nothing to dispose of. */
export class AgentsFeature {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  /** Rejects when the agent is unknown or not installed. Nothing starts before a turn. */
  async engine(choice: AgentChoice): Promise<Engine> {
    const { root, env, folder } = this.#project;
    const launch = await prepareLaunch(choice, { root, env, folder: path.join(folder, 'agents') });
    if (choice.agent === 'oneshot')
      return (await import('../../engines/oneshot/oneshot-engine.ts')).createOneshotEngine(launch);
    return (await import('../../engines/acp/acp-engine.ts')).createAcpEngine(launch);
  }
}
