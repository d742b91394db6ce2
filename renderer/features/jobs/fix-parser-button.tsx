import { Regex } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { type JobRef, PARSER_FILES } from '#shared/domain/jobs.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat, tabsOf } from '../../layout/navigation.ts';
import { currentChatId } from '../../layout/tabs.ts';
import { Button } from '../../ui/button.tsx';
import { useProjectId } from '../projects/project-context.tsx';

interface Props extends ComponentProps<typeof Button> {
  job: JobRef;
  /** The output that a rule should recognise. */
  selection: string;
}

export function FixParserButton({ job: { kind, name }, selection, ...look }: Props): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();

  async function send(): Promise<void> {
    const chatId = currentChatId(tabsOf(projectId));
    const sent = await request('job.fixParser', { projectId, kind, name, chatId, selection });
    if (sent) openChat(projectId, sent.value.chatId);
  }

  return (
    <Button {...look} icon={Regex} title={t('jobs.fixParserHint', { file: PARSER_FILES[kind] })} onClick={send}>
      {t('jobs.fixParser')}
    </Button>
  );
}
