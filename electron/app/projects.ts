import type { TaskReport } from '#shared/domain/autofix.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { AppEvent } from '#shared/ipc/events.ts';
import { oneAtATime } from '../platform/one-at-a-time.ts';
import type { AppServices } from './app-services.ts';
import { resolveFolder } from './folders.ts';
import { Project, type ProjectOptions } from './project.ts';
import { publishProject, viewOf } from './project-events.ts';

export interface Opened {
  project: Project;
  /** Tasks that the last holder left unfinished, now rolled back. */
  recovered: TaskReport[];
}

/** The open projects. Opening and closing take turns, so that one folder is never held twice. */
export class Projects {
  readonly #app: AppServices;
  readonly #emit: (event: AppEvent) => void;
  readonly #commandEnvironment: () => Promise<Record<string, string>>;
  readonly #open = new Map<string, { project: Project; unpublish(): void }>();
  readonly #inTurn = oneAtATime();

  constructor(
    app: AppServices,
    emit: (event: AppEvent) => void,
    commandEnvironment: () => Promise<Record<string, string>>,
  ) {
    this.#app = app;
    this.#emit = emit;
    this.#commandEnvironment = commandEnvironment;
  }

  get all(): Project[] {
    return [...this.#open.values()].map(({ project }) => project);
  }

  get(id: string): Project {
    const project = this.#open.get(id)?.project;
    if (!project) throw new FailureError('notFound', { name: id });
    return project;
  }

  open(folder: string, options: ProjectOptions = {}): Promise<Opened> {
    return this.#inTurn(async () => {
      const root = await resolveFolder(folder);
      const known = this.all.find((project) => project.root === root);
      if (known) return { project: known, recovered: [] };

      const { global, host } = this.#app;
      const project = new Project(this.#app, root, await this.#commandEnvironment(), options);
      try {
        const recovered = await project.open();
        if (host.attended) global.markOpened(root);
        this.#open.set(project.id, { project, unpublish: publishProject(project, this.#emit) });
        this.#emit({ type: 'project.opened', project: viewOf(project), recent: global.recentProjects() });
        return { project, recovered };
      } catch (error) {
        await project.dispose();
        throw error;
      }
    });
  }

  close(id: string): Promise<void> {
    return this.#inTurn(() => this.#close(id));
  }

  async dispose(): Promise<void> {
    await this.#inTurn(() => Promise.all([...this.#open.keys()].map((id) => this.#close(id))));
  }

  async #close(id: string): Promise<void> {
    const open = this.#open.get(id);
    if (!open) return;
    this.#open.delete(id);
    open.unpublish();
    this.#emit({ type: 'project.closed', projectId: id });
    await open.project.dispose();
  }
}
