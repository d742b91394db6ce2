import { autofixChoices } from '../features/autofix.ts';
import type { Handlers } from './handlers.ts';

export const autofixHandlers: Handlers<'autofix'> = {
  'autofix.set': ({ projectId, enabled, warnings, newWarnings, push }, { projects }) => {
    const project = projects.get(projectId);
    const { trust, autofix } = project;
    const was = autofixChoices(project);
    const wasOn = autofix.view.enabled;
    trust.save({
      autofix: enabled,
      warnings: warnings ?? was.warnings,
      newWarnings: newWarnings ?? warnings ?? was.newWarnings,
      push: push ?? was.push,
    });
    const now = autofixChoices(project);
    const takesNewOnly = (choices: typeof now): boolean =>
      Boolean(choices.enabled && choices.newWarnings && !choices.warnings);
    autofix.set(now, takesNewOnly(now) && !takesNewOnly(was));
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
