import type { ReactNode } from 'react';
import type { McpTarget } from '#shared/domain/mcp.ts';
import { useWords } from '../../i18n/words.ts';
import { ExactText } from '../../ui/exact-text.tsx';

export function ServerTarget({ target: { transport, text, sets, reads } }: { target: McpTarget }): ReactNode {
  const { t } = useWords();
  const lines = [
    { label: t(transport === 'stdio' ? 'mcp.variables' : 'mcp.headers'), names: sets },
    { label: t('mcp.reads'), names: reads },
  ].filter(({ names }) => names.length > 0);
  return (
    <div>
      <ExactText text={text} />
      {lines.map(({ label, names }) => (
        <div key={label} className="flex flex-wrap items-baseline gap-x-1.5 text-sm text-faint">
          {label}
          <ExactText text={names.join(', ')} className="text-muted" />
        </div>
      ))}
    </div>
  );
}
