import * as real from '../../../electron/builds/run-log.ts';
import { World } from '../world.ts';

/** The real one, whose file is closed when the simulated process dies. */
export class RunLog extends real.RunLog {
  constructor(file: string, onBatch: (data: string) => void) {
    let alive = true;
    super(file, (data) => alive && onBatch(data));
    World.current.handles.push(() => {
      alive = false;
      this.close();
    });
  }
}
