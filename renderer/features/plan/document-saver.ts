import { MAX_DOCUMENT_LENGTH } from '#shared/domain/plan.ts';

const PAUSE_MS = 400;

export type SaveState = 'untouched' | 'saving' | 'saved' | 'empty' | 'tooLong' | 'refused';

export interface SaverHooks {
  /** Resolves to the new version. Rejects if `version` is no longer the latest. */
  save(text: string, version: number): Promise<number>;
  /** `version` is the one that `text` grew from, or once it is saved, its own. */
  onState(state: SaveState, text: string, version: number): void;
}

/** Saves what is typed after a pause, one save at a time, each on top of the last. */
export class DocumentSaver {
  readonly #hooks: SaverHooks;
  #version = 0;
  #unsaved?: string;
  #saving = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(hooks: SaverHooks) {
    this.#hooks = hooks;
  }

  typed(text: string, base: number): void {
    // The caller may not have heard of the latest save yet.
    this.#version = Math.max(this.#version, base);
    this.#unsaved = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.flush(), PAUSE_MS);
    this.#report('saving', text);
  }

  discard(): void {
    this.#unsaved = undefined;
  }

  async flush(): Promise<void> {
    const text = this.#unsaved;
    clearTimeout(this.#timer);
    if (text === undefined || this.#saving) return;
    if (text.trim() === '') return this.#report('empty', text);
    if (text.length > MAX_DOCUMENT_LENGTH) return this.#report('tooLong', text);
    this.#saving = true;
    const version = await this.#hooks.save(text, this.#version).catch(() => undefined);
    this.#saving = false;
    if (version === undefined) return this.#report('refused', this.#unsaved ?? text);
    this.#version = version;
    if (this.#unsaved !== text) return this.flush();
    this.#unsaved = undefined;
    this.#report('saved', text);
  }

  #report(state: SaveState, text: string): void {
    this.#hooks.onState(state, text, this.#version);
  }
}
