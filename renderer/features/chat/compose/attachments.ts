import { create } from 'zustand';
import { MAX_IMAGES } from '#shared/domain/images.ts';
import { currentWords } from '../../../i18n/words.ts';
import { showToast } from '../../../ui/toasts.tsx';
import { prepareImage } from './prepare-image.ts';

/** Decoding a larger file could take the window's whole memory. */
const LARGEST_FILE_MB = 50;

export interface Attachment {
  id: number;
  name: string;
  /** A `data:` URL. Absent while the image is being read. */
  url?: string;
}

const NONE: Attachment[] = [];
let lastId = 0;

/** The images of unsent messages, by `draftKey`. They are too large for the storage that keeps the text. */
const useStore = create<Record<string, Attachment[]>>(() => ({}));

export function useAttachments(key: string): Attachment[] {
  return useStore((all) => all[key] ?? NONE);
}

export function changeAttachments(key: string, change: (held: Attachment[]) => Attachment[]): void {
  useStore.setState((all) => ({ [key]: change(all[key] ?? NONE) }));
}

export function moveAttachments(from: string, to: string): void {
  useStore.setState((all) => ({ [from]: NONE, [to]: [...(all[to] ?? NONE), ...(all[from] ?? NONE)] }));
}

/** Wherever it is by now: a new chat hands its draft on. */
function settle(id: number, url: string | undefined): void {
  for (const key of Object.keys(useStore.getState())) {
    changeAttachments(key, (held) => held.flatMap((one) => (one.id !== id ? one : url ? { ...one, url } : [])));
  }
}

export async function attachFiles(key: string, files: File[]): Promise<void> {
  const { t } = currentWords();
  const refuse = (text: string) => showToast({ tone: 'bad', text });
  for (const file of files) {
    const { name } = file;
    if ((useStore.getState()[key] ?? NONE).length >= MAX_IMAGES)
      return refuse(t('chat.images.tooMany', { limit: MAX_IMAGES }));
    if (file.size > LARGEST_FILE_MB * 1e6) {
      refuse(t('chat.images.tooLarge', { name, limit: LARGEST_FILE_MB }));
      continue;
    }
    const id = ++lastId;
    changeAttachments(key, (held) => [...held, { id, name }]);
    const url = await prepareImage(file).catch(() => undefined);
    settle(id, url);
    if (!url) refuse(t('chat.images.notImage', { name }));
  }
}
