import { Autocomplete } from '@base-ui/react/autocomplete';
import { Check, type LucideIcon, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWords } from '../../i18n/words.ts';
import { holdsEveryWord } from '../../ui/matching.ts';

interface ListOption {
  key: string;
  name: string;
  detail?: string;
  icon: LucideIcon;
  current?: boolean;
  choose: () => void;
}

export interface OptionGroup {
  title?: string;
  options: ListOption[];
}

/** Of one group: a provider may list hundreds, which would bury the groups after it. */
const MOST_SHOWN = 8;

function narrow({ title, options }: OptionGroup, query: string, limit: number) {
  const found = options.filter(({ name, detail }) => holdsEveryWord([name, detail, title].join(' '), query));
  return { title, items: found.slice(0, limit), more: found.length - limit };
}

/** A list that is narrowed by typing, to go inside a popover. */
export function SearchList({
  label,
  groups,
  empty,
}: {
  label: string;
  groups: OptionGroup[];
  empty: string;
}): ReactNode {
  const { t } = useWords();
  const [query, setQuery] = useState('');
  const limit = query.trim() || groups.length === 1 ? 200 : MOST_SHOWN;
  const shown = groups.map((group) => narrow(group, query, limit)).filter(({ items }) => items.length > 0);
  return (
    <Autocomplete.Root
      inline
      open
      mode="none"
      autoHighlight="always"
      keepHighlight
      items={shown.flatMap(({ items }) => items.map(({ key }) => key))}
      value={query}
      onValueChange={(text, { reason }) => reason !== 'item-press' && setQuery(text)}
    >
      <div className="flex h-9 shrink-0 items-center gap-2 border-b px-3">
        <Search className="text-faint" />
        <Autocomplete.Input
          aria-label={label}
          placeholder={label}
          spellCheck={false}
          className="h-full min-w-0 flex-1 outline-none"
        />
      </div>
      {shown.length === 0 && <p className="px-3 py-4 text-center text-sm text-muted">{empty}</p>}
      <Autocomplete.List aria-label={label} className="min-h-0 scroll-py-7 overflow-y-auto p-1 outline-none empty:p-0">
        {shown.map(({ title, items, more }) => (
          <Autocomplete.Group key={items[0]?.key}>
            {title && (
              <Autocomplete.GroupLabel className="truncate px-2 pt-1.5 pb-0.5 text-xs font-medium text-faint">
                {title}
              </Autocomplete.GroupLabel>
            )}
            {items.map(({ key, name, detail, icon: Icon, current, choose }) => (
              <Autocomplete.Item
                key={key}
                value={key}
                title={name}
                aria-current={current || undefined}
                onClick={choose}
                className="flex h-7 cursor-default items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-selected"
              >
                <Icon className="text-muted" />
                <span className="truncate">{name}</span>
                <span className="min-w-0 flex-1 truncate text-sm text-faint">{detail}</span>
                {current && <Check className="text-accent-ink" />}
              </Autocomplete.Item>
            ))}
            {more > 0 && <p className="py-1 pl-7.5 text-sm text-faint">{t('models.picker.more', { count: more })}</p>}
          </Autocomplete.Group>
        ))}
      </Autocomplete.List>
    </Autocomplete.Root>
  );
}
