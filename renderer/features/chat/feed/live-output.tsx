import { createContext, type ReactNode, Suspense, use, useEffect, useRef, useState } from 'react';
import { request } from '../../../connection/request.ts';
import { useWords } from '../../../i18n/words.ts';
import { LazyTerminal } from '../../../ui/lazy-terminal.ts';
import type { Screen } from '../../../ui/terminal.tsx';
import { useProjectId } from '../../projects/project-context.tsx';

/** The end of what the running command has printed, and the length of what came before it. */
export const CommandOutput = createContext({ text: '', dropped: 0 });

export function LiveOutput({ chatId }: { chatId: string }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { text, dropped } = use(CommandOutput);
  const [screen, setScreen] = useState<Screen | null>(null);
  const written = useRef<{ screen: Screen; length: number }>(null);

  useEffect(() => {
    if (!screen) return;
    const from = written.current?.screen === screen ? written.current.length - dropped : -1;
    if (from < 0 || from > text.length) screen.replace(text);
    else screen.write(text.slice(from));
    written.current = { screen, length: dropped + text.length };
  }, [screen, text, dropped]);

  return (
    <div>
      <div className="h-44">
        <Suspense>
          <LazyTerminal
            wrap
            label={t('feed.terminal')}
            onScreen={setScreen}
            onInput={(data) => void request('chat.input', { projectId, chatId, data })}
          />
        </Suspense>
      </div>
      <p className="px-3 pb-1.5 text-xs text-faint">{t('feed.typeHere')}</p>
    </div>
  );
}
