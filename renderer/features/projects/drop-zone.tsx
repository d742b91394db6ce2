import { FolderOpen } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import { currentWords, useWords } from '../../i18n/words.ts';
import { showToast } from '../../ui/toasts.tsx';
import { chooseFolder, openProject } from './open-project.ts';

function openDropped(files: File[]): void {
  const paths = files.map((file) => window.greenloop?.pathOfFile(file) ?? '').filter(Boolean);
  for (const path of paths) void openProject(path);
  if (paths.length > 0) return;
  const { t } = currentWords();
  showToast({
    tone: 'plain',
    text: t(window.greenloop ? 'projects.drop.notOnDisk' : 'projects.drop.noPath'),
    action: { label: t('projects.drop.choose'), run: () => void chooseFolder() },
  });
}

interface Taker {
  element: RefObject<HTMLElement | null>;
  take: (files: File[]) => void;
}

/** `aimed`: the drag that is under way would go to the taker. */
const useTaker = create<{ taker?: Taker; aimed: boolean }>(() => ({ aimed: false }));

/** Claims whatever is dropped on `element`, and images dropped anywhere. Returns whether such a drag is under way. */
export function useDroppedFiles(element: Taker['element'], onFiles: Taker['take']): boolean {
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    useTaker.setState({ taker: { element, take: (files) => take(files) } });
    return () => useTaker.setState({ taker: undefined });
  }, [element]);
  return useTaker(({ aimed }) => aimed);
}

function takerOf({ items }: DataTransfer, target: EventTarget | null): Taker | undefined {
  const { taker } = useTaker.getState();
  const isOver = target instanceof Node && taker?.element.current?.contains(target);
  const files = Array.from(items).filter(({ kind }) => kind === 'file');
  return isOver || (files.length > 0 && files.every(({ type }) => type.startsWith('image/'))) ? taker : undefined;
}

/** Makes the whole window take a dropped folder. */
export function DropZone(): ReactNode {
  const { t } = useWords();
  const [opening, setOpening] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    // Entering a child comes before leaving its parent, so the drag is over the window while this is above zero.
    let depth = 0;
    function onDrag(event: DragEvent): void {
      const { type, dataTransfer, target } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'dragenter') depth += 1;
      if (type === 'dragleave') depth = Math.max(0, depth - 1);
      if (type === 'drop') depth = 0;
      if (type === 'dragleave' && depth > 0) return;
      const taker = takerOf(dataTransfer, target);
      useTaker.setState({ aimed: depth > 0 && taker !== undefined });
      setOpening(depth > 0 && !taker);
      if (type === 'drop') (taker?.take ?? openDropped)(Array.from(dataTransfer.files));
    }
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    opening && (
      <div className="pointer-events-none fixed inset-0 z-50 bg-canvas/85 p-3 backdrop-blur-xs">
        <div className="flex h-full flex-col items-center justify-center gap-3 rounded-xl border-2 border-dashed border-accent-ink bg-accent-soft/60 p-6 text-center">
          <FolderOpen className="size-8 text-accent-ink" strokeWidth={1.5} />
          <p className="text-lg font-semibold">
            {t(window.greenloop ? 'projects.drop.here' : 'projects.drop.notHere')}
          </p>
        </div>
      </div>
    )
  );
}
