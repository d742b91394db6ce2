import { digest } from '../platform/content-hash.ts';
import type { Change } from '../workspace/workspace.ts';
import type { BuildNode } from './graph.ts';
import type { JobRun } from './job-run.ts';
import { WatchedFiles } from './watched-files.ts';

/** After this many runs in a row were cancelled by what may be their own output, the next one may finish. */
const MAX_DOUBTFUL_CANCELS = 2;

/** What is remembered of one build from run to run, and through changes to its definition. */
export class TrackedBuild {
  /** Names the present state of all that it depends on. */
  inputs = '';
  /** A change has come in since its latest run began that is worth cancelling that run for. */
  overtaken = true;
  demanded = false;
  slow = false;
  #watchKey = digest(null);
  #files = new WatchedFiles(undefined);
  #doubtfulCancels = 0;
  /** The inputs of its latest run. */
  #ranOn = '';
  /** The user stopped it on these inputs. */
  #stoppedOn?: string;

  get fingerprint(): string {
    return this.#files.fingerprint;
  }

  watch(globs: readonly string[] | undefined): void {
    const key = digest(globs ?? null);
    if (key !== this.#watchKey) this.#files = new WatchedFiles(globs);
    this.#watchKey = key;
  }

  noteChanges(changes: readonly Change[], isSurelyAnEdit: (change: Change) => boolean, running: boolean): void {
    const watched = changes.filter(({ path, before, after }) => this.#files.update(path, before, after));
    if (watched.some(isSurelyAnEdit)) {
      this.overtaken = true;
      this.#doubtfulCancels = 0;
    } else if (running && !this.overtaken && watched.some(({ before, after }) => before !== null && after !== null)) {
      this.overtaken = this.#doubtfulCancels++ < MAX_DOUBTFUL_CANCELS;
    }
  }

  demand(): void {
    this.demanded = true;
    this.#stoppedOn = undefined;
  }

  noteStart(): void {
    this.#ranOn = this.inputs;
    this.#stoppedOn = undefined;
    this.overtaken = false;
    this.demanded = false;
  }

  noteStop(): void {
    this.demanded = false;
    this.#stoppedOn = this.inputs;
  }

  /** What its latest run means for the plan. A change that overtakes a build overtakes all that was built on it. */
  standing(outcome: JobRun['outcome'] | undefined, needOvertaken: boolean): Pick<BuildNode, 'running' | 'result'> {
    if (outcome === 'running') return { running: { inputs: this.#ranOn, overtaken: this.overtaken || needOvertaken } };
    if (this.#stoppedOn === this.inputs) return { result: { inputs: this.inputs, state: 'stopped' } };
    return outcome && outcome !== 'stopped' ? { result: { inputs: this.#ranOn, state: outcome } } : {};
  }
}
