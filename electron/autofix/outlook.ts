import type { AutofixChoices } from '#shared/domain/autofix.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { isAnyChatBusy, waitingUndos } from './busy-chats.ts';
import type { NewTests } from './new-tests.ts';
import { oldWarnings } from './old-warnings.ts';
import { type SetAside, withoutSetAside } from './problems.ts';
import type { PromptBuilds } from './prompt-builds.ts';
import type { Situation } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { postedInTarget } from './target-chat.ts';

export interface Standpoint {
  choices: AutofixChoices;
  /** `greenloop fix`: every problem of the command builds is taken, with no wait for the user. */
  everything: boolean;
  lastSaveAt: number;
  holdsLease: boolean;
  halt?: Situation['blockers'][number];
  newTests: NewTests;
  promptBuilds: PromptBuilds;
}

export interface Outlook {
  situation: Situation;
  setAside: Map<string, SetAside>;
}

function setAsideOf(services: AutofixServices, statuses: BuildStatus[], from: Standpoint): Map<string, SetAside> {
  const { enabled, warnings, newWarnings } = from.choices;
  if (from.everything || !enabled) return new Map();
  const old = !warnings && newWarnings ? oldWarnings(services, statuses) : undefined;
  const tests = from.newTests.all;
  return new Map(
    statuses.map(({ definition: { name } }) => [name, { error: tests.get(name) ?? [], warning: old?.get(name) ?? [] }]),
  );
}

/** Gathers the plain data that `nextStep` decides on. */
export function lookAround(services: AutofixServices, from: Standpoint): Outlook {
  const { builds, tasks, workspace, global, attended } = services;
  const { choices, everything, newTests, halt } = from;
  const { statuses } = builds;
  const enabled = everything || choices.enabled;
  const patient = attended && enabled && !everything;
  const setAside = setAsideOf(services, statuses, from);
  const situation: Situation = {
    enabled,
    warnings: everything || Boolean(choices.warnings) || Boolean(choices.newWarnings),
    builds: statuses.map(({ definition, state, inputs, diagnostics }) => {
      const { name, manual } = definition;
      const confirmed = services.isConfirmed(definition);
      if (patient && newTests.reading && state === 'failed') {
        return { name, manual, confirmed, inputs, state: 'running', diagnostics: [] };
      }
      return { name, manual, confirmed, inputs, state, diagnostics: withoutSetAside(diagnostics, setAside.get(name)) };
    }),
    promptBuilds: patient && services.isWatched() ? from.promptBuilds.all.map(({ standing }) => standing) : [],
    offers: patient ? newTests.offers(statuses) : [],
    posted: patient ? postedInTarget(services) : undefined,
    tried: tasks.tried(),
    // With nobody there, nothing that waits for the user would ever end.
    blockers: [...(halt && enabled ? [halt] : []), ...(attended ? waitingUndos(services) : [])],
    configFailure: services.configFailure(),
    chatBusy: attended && enabled && (isAnyChatBusy(services) || (workspace.lease.held && !from.holdsLease)),
    gitOperation: patient ? services.git()?.operation : undefined,
    quietUntil: patient ? from.lastSaveAt + global.settings.quietSeconds * 1000 : 0,
    now: Date.now(),
  };
  return { situation, setAside };
}
