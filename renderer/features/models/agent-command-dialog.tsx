import { type ReactNode, useRef, useState } from 'react';
import type { AgentChoice } from '#shared/domain/agents.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Field, Segmented, TextInput } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { isPlainEnter } from '../../ui/keys.ts';

const KINDS = ['command', 'oneshot'] as const;

interface Props {
  initial?: Extract<AgentChoice, { command: string }>;
  onChoose: (choice: AgentChoice) => void;
  onClose: () => void;
}

export function AgentCommandDialog({ initial, onChoose, onClose }: Props): ReactNode {
  const { t } = useWords();
  const input = useRef<HTMLInputElement>(null);
  const [agent, setAgent] = useState(initial?.agent ?? 'command');
  const [command, setCommand] = useState(initial?.command ?? '');
  const [tried, setTried] = useState(false);

  function submit(): void {
    setTried(true);
    if (!command.trim()) return;
    onChoose({ agent, command: command.trim() });
    onClose();
  }

  return (
    <Dialog
      title={t('models.command.title')}
      description={t('models.command.text')}
      initialFocus={input}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
          <Button variant="primary" onClick={submit}>
            {t('models.found.use')}
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-4 overflow-y-auto px-5 pb-5">
        <Segmented
          label={t('models.command.kind')}
          value={agent}
          options={KINDS.map((value) => ({ value, label: t(`models.command.kinds.${value}`) }))}
          onChange={setAgent}
        />
        <Field
          label={t('models.command.label')}
          hint={t(`models.command.hints.${agent}`)}
          error={tried && !command.trim() ? t('models.command.missing') : undefined}
        >
          <TextInput
            ref={input}
            className="font-mono"
            value={command}
            onChange={({ target }) => setCommand(target.value)}
            onKeyDown={(event) => {
              if (!isPlainEnter(event)) return;
              // Or the key would go on to press the picker, which gets the focus back.
              event.preventDefault();
              submit();
            }}
          />
        </Field>
      </div>
    </Dialog>
  );
}
