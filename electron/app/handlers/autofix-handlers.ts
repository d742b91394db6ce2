import { autofixChoices } from '../features/autofix.ts';
import type { Handlers } from './handlers.ts';

export const autofixHandlers: Handlers<'autofix'> = {
  'autofix.set': ({ projectId, enabled, warnings, newWarnings, push }, { projects }) => {
    const project = projects.get(projectId);
    const { trust, autofix } = project;
    const was = autofixChoices(project);
    const wasOn = autofix.view.enabled;
    // A paused autofix shows as off, and a change to its other choices must not store that.
    const staysPaused = autofix.view.paused && !enabled && (warnings ?? newWarnings ?? push) !== undefined;
    trust.save({
      autofix: staysPaused || enabled,
      warnings: warnings ?? was.warnings,
      newWarnings: newWarnings ?? warnings ?? was.newWarnings,
      push: push ?? was.push,
    });
    const now = autofixChoices(project);
    const takesNewOnly = (choices: typeof now): boolean =>
      Boolean(choices.enabled && choices.newWarnings && !choices.warnings);
    autofix.set(staysPaused ? { ...now, enabled: false, paused: true } : now, takesNewOnly(now) && !takesNewOnly(was));
    if (enabled && !wasOn) autofix.retry(({ outcome }) => outcome === 'cancelled');
  },
  'autofix.accept': ({ projectId, changeSet }, { projects }) => projects.get(projectId).autofix.accept(changeSet),
  'autofix.retry': ({ projectId, build }, { projects }) => {
    const { jobs, autofix } = projects.get(projectId);
    autofix.retry((report) => report.build === build);
    // The user may have mended something outside the files, so the old result does not count. The task waits for the new one.
    if (jobs.builds.views.some(({ name }) => name === build)) jobs.builds.run(build);
  },
  'autofix.startNow': ({ projectId }, { projects }) => projects.get(projectId).autofix.skipQuietTime(),
};
