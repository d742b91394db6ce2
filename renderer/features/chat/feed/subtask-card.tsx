import { ArrowUpRight, Ban, CircleCheck, CircleX, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../../i18n/words.ts';
import { openChat } from '../../../layout/navigation.ts';
import { Button } from '../../../ui/button.tsx';
import { type Look, StateIcon } from '../../../ui/state-icon.tsx';
import { useProject } from '../../projects/project-context.tsx';
import { askingSubtask } from '../chat-family.ts';
import { BUSY_LOOKS } from '../chat-label.tsx';
import type { ToolItem } from './derive-feed.ts';
import { Markdown } from './markdown.tsx';

const ENDED_LOOKS = {
  done: { icon: CircleCheck, tone: 'good' },
  unfinished: { icon: CircleX, tone: 'bad' },
  interrupted: { icon: Ban, tone: 'plain' },
} satisfies Record<string, Look>;

export function SubtaskCard({ chatId, message, item }: { chatId: string; message: string; item: ToolItem }): ReactNode {
  const { t } = useWords();
  const { id: projectId, chats } = useProject();
  const subtask = chats.find(({ id }) => id === chatId);
  const ended = item.answer?.kind === 'subtaskEnded' ? item.answer : undefined;

  function state(): { look: Look; text: string } {
    if (ended || item.state !== 'asking') {
      const how = ended ? (ended.succeeded ? 'done' : 'unfinished') : 'interrupted';
      return { look: ENDED_LOOKS[how], text: t(`feed.subtask.${how}`) };
    }
    const own = subtask && askingSubtask(subtask, chats) ? 'waitingForAnswer' : subtask?.activity.kind;
    const kind = !own || own === 'idle' ? 'working' : own;
    return { look: BUSY_LOOKS[kind], text: t(`chat.activity.${kind}`) };
  }

  const { look, text } = state();
  return (
    <section aria-label={t('feed.tool.subtask')} className="overflow-hidden rounded-lg border">
      <div className="flex h-9 items-center gap-2 border-b bg-panel pr-1.5 pl-3">
        <Split className="text-faint" />
        <span className="mr-1 font-medium">{t('feed.tool.subtask')}</span>
        <StateIcon look={look} className="size-3" />
        <span className="-ml-0.5 flex-1 truncate text-sm text-faint">{text}</span>
        {subtask && (
          <Button size="sm" variant="ghost" icon={ArrowUpRight} onClick={() => openChat(projectId, chatId)}>
            {t('chat.open')}
          </Button>
        )}
      </div>
      <p className="mx-3 my-2 line-clamp-3 whitespace-pre-wrap text-muted wrap-anywhere">{message}</p>
      {ended && (
        <div tabIndex={0} className="max-h-72 overflow-y-auto border-t px-3 py-2">
          <Markdown text={ended.result} />
        </div>
      )}
    </section>
  );
}
