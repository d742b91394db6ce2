import { app } from 'electron';

/** Past this, quit anyway: the next start rolls back whatever was left. */
const DEADLINE_MS = 20_000;

/** Electron does not wait for promises, so the first quit is held back until `cleanUp` ends. Returns `isQuitting`. */
export function cleanUpBeforeQuit(cleanUp: () => Promise<void>): () => boolean {
  let state: 'running' | 'cleaning' | 'done' = 'running';
  app.on('before-quit', (event) => {
    if (state === 'done') return;
    event.preventDefault();
    if (state === 'cleaning') return;
    state = 'cleaning';
    const deadline = new Promise((resolve) => setTimeout(resolve, DEADLINE_MS));
    void Promise.race([cleanUp().catch(console.error), deadline]).then(() => {
      state = 'done';
      // Electron is still inside the quit that was held back if the clean-up took no time, and would ignore this one.
      setImmediate(() => app.quit());
    });
  });
  return () => state !== 'running';
}
