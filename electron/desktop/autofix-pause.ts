import type { App } from '../app/app.ts';
import { autofixChoices } from '../app/features/autofix.ts';
import type { Project } from '../app/project.ts';

/**
 * Holds autofix back in every project, also in one that opens later. Nothing is stored, so the next start forgets it.
 * A project's own switch resumes that project.
 */
export class AutofixPause {
  readonly #projects: App['projects'];
  #on = false;

  constructor(engine: App) {
    this.#projects = engine.projects;
    engine.subscribe((event) => {
      if (event.type === 'project.opened' && this.#on) this.#hold(engine.projects.get(event.project.id));
      // The user has resumed every project by its switch.
      if (event.type === 'project.changed' && event.patch.autofix?.enabled)
        this.#on &&= engine.projects.all.some(({ autofix }) => autofix.view.paused);
    });
  }

  /** What the tray offers. Both, while one project is paused and another is not. */
  get actions(): { pause: boolean; resume: boolean } {
    return { pause: this.#projects.all.some(({ autofix }) => autofix.view.enabled), resume: this.#on };
  }

  /** A running task is cancelled, and its files go back. */
  pause(): void {
    this.#on = true;
    for (const project of this.#projects.all) this.#hold(project);
  }

  resume(): void {
    this.#on = false;
    for (const project of this.#projects.all) {
      if (!project.autofix.view.paused) continue;
      project.autofix.set(autofixChoices(project));
      project.autofix.retry(({ outcome }) => outcome === 'cancelled');
    }
  }

  #hold(project: Project): void {
    const choices = autofixChoices(project);
    if (choices.enabled) project.autofix.set({ ...choices, enabled: false, paused: true });
  }
}
