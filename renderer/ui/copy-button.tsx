import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '#shared/domain/failure.ts';
import { useWords } from '../i18n/words.ts';
import { IconButton } from './button.tsx';
import { showFailure } from './toasts.tsx';

interface Props {
  text: string;
  label?: string;
  /** By default it shows only while its row is pointed at. */
  always?: boolean;
}

export function CopyButton({ text, label, always }: Props): ReactNode {
  const { t } = useWords();
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch (error) {
      showFailure({ code: 'unexpected', params: { detail: messageOf(error) } });
    }
  }
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t('common.copied') : (label ?? t('common.copy'))}
      onClick={copy}
      onPointerLeave={() => setCopied(false)}
      onBlur={() => setCopied(false)}
      className={always ? undefined : 'on-row-hover'}
    />
  );
}
