import type { ReactNode } from 'react';
import { useWords } from '../i18n/words.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface Props {
  title: string;
  text: string;
  action: string;
  onConfirm: () => unknown;
  onClose: () => void;
}

/** Asks before a step that loses something, or takes a guard away. */
export function ConfirmDialog({ title, text, action, onConfirm, onClose }: Props): ReactNode {
  const { t } = useWords();
  function confirm(): void {
    onClose();
    onConfirm();
  }
  const actions = (
    <>
      <Button onClick={onClose}>{t('common.cancel')}</Button>
      <Button variant="danger" onClick={confirm}>
        {action}
      </Button>
    </>
  );
  return <Dialog title={title} description={text} onClose={onClose} actions={actions} />;
}
