import { registerHooks } from 'node:module';

const PRODUCT = new URL('../../../electron/', import.meta.url).href;

/** All that is stood in for. Each is a way out of the thread, where the order of events could not be chosen. */
const STAND_INS = new Map([
  ['node:fs/promises', 'file-system.ts'],
  ['node:timers/promises', 'timers.ts'],
  [`${PRODUCT}platform/terminal.ts`, 'terminal.ts'],
  [`${PRODUCT}platform/watcher.ts`, 'outside.ts'],
  [`${PRODUCT}platform/strays.ts`, 'outside.ts'],
  [`${PRODUCT}git/status.ts`, 'git-status.ts'],
  [`${PRODUCT}git/tracked-but-ignored.ts`, 'outside.ts'],
  [`${PRODUCT}app/features/models.ts`, 'outside.ts'],
  [`${PRODUCT}checkpoints/open-checkpoints.ts`, 'workers.ts'],
  [`${PRODUCT}cheats/in-worker.ts`, 'workers.ts'],
  [`${PRODUCT}platform/database.ts`, 'database.ts'],
  [`${PRODUCT}builds/run-log.ts`, 'run-log.ts'],
]);

/** From here on the product's imports of those modules get the stand-ins. Ours still get the real ones. */
export function installStandIns(): void {
  // The product imports much on first use, and then again at every use.
  const known = new Map<string, string>();
  registerHooks({
    resolve(specifier, context, nextResolve) {
      if (!context.parentURL?.startsWith(PRODUCT) || context.conditions.includes('require')) {
        return nextResolve(specifier, context);
      }
      const key = `${context.parentURL} ${specifier}`;
      const url = known.get(key) ?? nextResolve(specifier, context).url;
      known.set(key, url);
      const standIn = STAND_INS.get(url);
      return { url: standIn ? new URL(standIn, import.meta.url).href : url, shortCircuit: true };
    },
  });
}
