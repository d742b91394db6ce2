import type { AgentChoice } from '#shared/domain/agents.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { Engine } from '../../engines/engine.ts';
import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

export class AgentsFeature implements Feature {
  readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  engine(_choice: AgentChoice): Promise<Engine> {
    return Promise.reject(new FailureError('notAvailable', { feature: 'An external agent' }));
  }

  dispose(): Promise<void> {
    return Promise.resolve();
  }
}
