import type { SkillsView } from '../../domain/skills.ts';
import { project, request } from './define.ts';

export const skillRequests = {
  'skill.list': request(project).returns<SkillsView>(),
};
