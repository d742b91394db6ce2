import type { Handlers } from './handlers.ts';

export const autofixHandlers: Handlers<'autofix'> = {
  'autofix.set': ({ projectId, enabled, warnings }, { projects }) => {
    const { trust, autofix } = projects.get(projectId);
    trust.save({ autofix: enabled, warnings: warnings ?? trust.preferences.warnings });
    autofix.set({ enabled, warnings: trust.preferences.warnings });
    if (enabled) autofix.retry(({ outcome }) => outcome === 'cancelled');
  },
  'autofix.retry': ({ projectId, build }, { projects }) => {
    const { jobs, autofix } = projects.get(projectId);
    // The user may have mended something outside the files, so the old result does not count.
    if (jobs.builds.views.some(({ name }) => name === build)) jobs.builds.run(build);
    autofix.retry((report) => report.build === build);
  },
  'autofix.startNow': ({ projectId }, { projects }) => projects.get(projectId).autofix.skipQuietTime(),
};
