import { CircleAlert, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BuildView } from '#shared/domain/jobs.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { ModelSettingsButton } from '../settings/model-settings-button.tsx';

/** A prompt build has no terminal: its output is a chat. */
export function PromptOutput({ job: { command, prompt = {}, state, run } }: { job: BuildView }): ReactNode {
  const { t, failure } = useWords();
  const projectId = useProjectId();
  const { chatId } = prompt;
  return (
    <div className="flex flex-col gap-3 overflow-y-auto p-4">
      <p className="rounded-lg border bg-inset px-3 py-2 whitespace-pre-wrap wrap-anywhere">{command.trim()}</p>
      {prompt.failure && (
        <Callout role="status" tone="warn" icon={CircleAlert} text={failure(prompt.failure)}>
          <ModelSettingsButton after={prompt.failure} />
        </Callout>
      )}
      <p className="text-muted">
        {t('jobs.prompt.about')} {run && state === 'idle' && !prompt.failure && t('jobs.prompt.stale')}
      </p>
      {chatId && (
        <Button icon={MessageSquare} className="w-fit" onClick={() => openChat(projectId, chatId)}>
          {t('chat.open')}
        </Button>
      )}
    </div>
  );
}
