import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

export class SkillsFeature implements Feature {
  readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  dispose(): Promise<void> {
    return Promise.resolve();
  }
}
