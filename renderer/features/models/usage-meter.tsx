import { Popover } from '@base-ui/react/popover';
import { Gauge } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { useWords } from '../../i18n/words.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';

/** A compaction is near from here on. */
const NEARLY_FULL = 0.7;

function Ring({ share }: { share: number }): ReactNode {
  return (
    <svg viewBox="0 0 16 16" aria-hidden fill="none" strokeWidth={2.5} className="size-3.5 shrink-0 -rotate-90">
      <circle cx={8} cy={8} r={6} className="stroke-line-strong" />
      <circle
        cx={8}
        cy={8}
        r={6}
        pathLength={1}
        strokeDasharray={`${share} 1`}
        className={share >= NEARLY_FULL ? 'stroke-warn' : 'stroke-accent-ink'}
      />
    </svg>
  );
}

function Row({ name, value, inset }: { name: string; value: string; inset?: boolean }): ReactNode {
  return (
    <div className="flex justify-between gap-4">
      <dt className={classes('text-muted', inset && 'pl-3')}>{name}</dt>
      <dd className="tabular-nums">{value}</dd>
    </div>
  );
}

export function UsageMeter({ chat: { usage, context } }: { chat: ChatSummary }): ReactNode {
  const { t, language } = useWords();
  const total = usage.inputTokens + usage.outputTokens;
  // Some agents count nothing.
  if (total === 0 && !context && usage.cost === undefined) return null;

  const number = (value: number, options?: Intl.NumberFormatOptions): string => value.toLocaleString(language, options);
  const share = context?.window ? Math.min(1, context.used / context.window) : undefined;
  const percent = share === undefined ? undefined : number(share, { style: 'percent' });
  // From a thousand on, the noun agrees with “thousand” or “million”.
  const count = Math.min(total, 1000);
  const tokens =
    total > 0 ? t('models.usage.tokens', { count, amount: number(total, { notation: 'compact' }) }) : undefined;
  const digits = usage.cost && usage.cost < 0.01 ? { maximumSignificantDigits: 2 } : {};
  const cost =
    usage.cost === undefined ? undefined : number(usage.cost, { style: 'currency', currency: 'USD', ...digits });
  const summary = [tokens, cost, percent && t('models.usage.full', { percent })].filter(Boolean).join(', ');

  return (
    <Popover.Root>
      <Popover.Trigger
        openOnHover
        aria-label={t('models.usage.summary', { summary })}
        className={classes(QUIET_TRIGGER, 'shrink-0 tabular-nums')}
      >
        {share === undefined ? <Gauge /> : <Ring share={share} />}
        {percent && <span className="hidden @md:inline">{percent}</span>}
        {tokens && (
          <span
            className={classes(
              'hidden text-faint',
              percent ? "before:mr-1 before:content-['·'] @2xl:inline" : '@xl:inline',
            )}
          >
            {tokens}
          </span>
        )}
        {cost && <span className="hidden @lg:inline">{cost}</span>}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner side="top" align="end" sideOffset={6} collisionPadding={8}>
          <Popover.Popup aria-label={t('models.usage.title')} className="popup flex w-64 flex-col gap-2 p-3 text-sm">
            {context && (
              <div className="flex flex-col gap-1.5 border-b pb-2.5">
                <dl>
                  <Row
                    name={t('models.usage.context')}
                    value={
                      context.window
                        ? t('models.usage.contextOf', { used: number(context.used), window: number(context.window) })
                        : number(context.used)
                    }
                  />
                </dl>
                {share === undefined ? (
                  <p className="text-xs text-faint">{t('models.usage.noWindow')}</p>
                ) : (
                  <div className="h-1 overflow-hidden rounded-full bg-selected">
                    <div
                      className={classes('h-full', share >= NEARLY_FULL ? 'bg-warn' : 'bg-accent')}
                      style={{ width: `${share * 100}%` }}
                    />
                  </div>
                )}
              </div>
            )}
            <dl className="flex flex-col gap-1">
              <Row name={t('models.usage.input')} value={number(usage.inputTokens)} />
              {usage.cachedTokens ? (
                <Row inset name={t('models.usage.cached')} value={number(usage.cachedTokens)} />
              ) : null}
              <Row name={t('models.usage.output')} value={number(usage.outputTokens)} />
              <Row name={t('models.usage.requests')} value={number(usage.requests)} />
              <Row name={t('models.usage.cost')} value={cost ?? t('models.usage.unknown')} />
            </dl>
            {cost && <p className="text-xs text-faint">{t('models.usage.costNote')}</p>}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
