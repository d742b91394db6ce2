import { FolderOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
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

/** Makes the whole window take a dropped folder. */
export function DropZone(): ReactNode {
  const { t } = useWords();
  // Entering a child comes before leaving its parent, so the drag is over the window while this is above zero.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    function listen(type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', react?: (data: DataTransfer) => void): void {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        react?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, { capture: true, signal: listening.signal });
    }
    listen('dragenter', () => setDepth((value) => value + 1));
    listen('dragleave', () => setDepth((value) => Math.max(0, value - 1)));
    listen('dragover');
    listen('drop', ({ files }) => {
      setDepth(0);
      openDropped(Array.from(files));
    });
    return () => listening.abort();
  }, []);

  return (
    depth > 0 && (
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
