import type { ChatServices } from '../../chat/services.ts';
import type { Engine } from '../../engines/engine.ts';
import { modelEngine } from '../features/models.ts';
import type { Project } from '../project.ts';
import type { Caller } from './call.ts';

export function engineNamedBy({ agent, model }: Caller, project: Project): (() => Promise<Engine>) | undefined {
  if (agent) return () => project.agents.engine(agent);
  return model && (() => modelEngine(project.app, model.choice, model.key));
}

/** In the window's process, a call still has nobody to ask, and its own rules and model. */
export function servicesFor(caller: Caller, project: Project): Partial<ChatServices> {
  const engine = engineNamedBy(caller, project);
  const allowed = caller.allow.map((prefix) => ({ kind: 'command' as const, prefix }));
  return { attended: false, rules: () => [...project.trust.rules, ...allowed], ...(engine && { engine }) };
}
