import { type ReactNode, useRef, useState } from 'react';
import type { Mode } from '#shared/domain/approval.ts';
import { request } from '../../connection/request.ts';
import { changeDraft, draftKey, useLayout } from '../../layout/layout-store.ts';
import { openChat } from '../../layout/navigation.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { ChatControls, type ChatOptions } from './chat-controls.tsx';
import { ChatIntro } from './chat-intro.tsx';
import { moveAttachments } from './compose/attachments.ts';
import { ChatFoot, MessageBox, type Outgoing } from './message-box.tsx';

/** The chat is made by its first message, so that none is left empty in the list. */
export function NewChat(): ReactNode {
  const projectId = useProjectId();
  const key = draftKey(projectId, undefined);
  const [mode, setMode] = useState<Mode>('auto');
  const [options, setOptions] = useState<ChatOptions>({});
  /** A message that is refused, or sent right behind the first, goes to the chat that was made already. */
  const creation = useRef<ReturnType<typeof request<'chat.create'>>>(null);

  async function send(message: Outgoing): Promise<boolean> {
    creation.current ??= request('chat.create', { projectId, mode, ...options });
    const chatId = (await creation.current)?.value.chatId;
    if (!chatId) creation.current = null;
    if (!chatId || !(await request('chat.send', { projectId, chatId, ...message }))) return false;
    const typedSince = useLayout.getState().drafts[key] ?? '';
    changeDraft(key, () => '');
    changeDraft(draftKey(projectId, chatId), (typed) => typed + typedSince);
    moveAttachments(key, draftKey(projectId, chatId));
    openChat(projectId, chatId);
    return true;
  }

  async function changeMode(next: Mode): Promise<void> {
    const chatId = creation.current && (await creation.current)?.value.chatId;
    if (!chatId || (await request('chat.setMode', { projectId, chatId, mode: next }))) setMode(next);
  }

  async function changeOptions(change: ChatOptions): Promise<void> {
    const chatId = creation.current && (await creation.current)?.value.chatId;
    if (!chatId || (await request('chat.configure', { projectId, chatId, ...change })))
      setOptions((before) => ({ ...before, ...change }));
  }

  return (
    <>
      <ChatIntro />
      <ChatFoot>
        <MessageBox draftKey={key} onSend={send}>
          <ChatControls
            mode={mode}
            options={options}
            onMode={(next) => void changeMode(next)}
            onOptions={(change) => void changeOptions(change)}
          />
        </MessageBox>
      </ChatFoot>
    </>
  );
}
