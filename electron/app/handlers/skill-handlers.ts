import type { Handlers } from './handlers.ts';

export const skillHandlers: Handlers<'skill'> = {
  'skill.list': ({ projectId }, { projects }) => projects.get(projectId).skills.view(),
};
