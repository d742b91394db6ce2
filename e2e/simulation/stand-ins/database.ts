import * as real from '../../../electron/platform/database.ts';
import { World } from '../world.ts';

export * from '../../../electron/platform/database.ts';

/** The real one, whose lock goes when the simulated process dies. */
export const openDatabase: typeof real.openDatabase = (...args) => {
  const db = real.openDatabase(...args);
  // No power is cut here, and waiting for the disk would be most of a run.
  db.exec('PRAGMA synchronous = OFF');
  World.current.handles.push(() => db.isOpen && db.close());
  return db;
};
