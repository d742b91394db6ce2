import { toFailure } from '#shared/domain/failure.ts';
import type { Engine } from '../engine.ts';
import { AgentRun } from './agent-run.ts';
import type { Launch } from './launch.ts';
import { Watchdog } from './watchdog.ts';

/** Takes turns with an agent that speaks the Agent Client Protocol. Each turn has a process of its own. */
export function createAcpEngine(launch: Launch): Engine {
  return {
    async takeTurn(turn) {
      try {
        return await turn.hosting(async (host) => {
          using watchdog = new Watchdog(turn);
          return watchdog.ending ?? (await new AgentRun(launch, turn, host, watchdog).run());
        });
      } catch (error) {
        return turn.signal.aborted ? { kind: 'stopped' } : { kind: 'failed', failure: toFailure(error) };
      }
    },
  };
}
