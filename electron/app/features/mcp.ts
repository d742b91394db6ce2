import type { McpServerView } from '#shared/domain/mcp.ts';
import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

export class McpFeature implements Feature {
  readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  get view(): McpServerView[] {
    return [];
  }

  dispose(): Promise<void> {
    return Promise.resolve();
  }
}
