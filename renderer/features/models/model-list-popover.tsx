import { Popover } from '@base-ui/react/popover';
import { Cpu } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ListedModel, ModelServer } from '#shared/domain/models.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { SearchList } from './search-list.tsx';

interface ListProps {
  server: ModelServer;
  apiKey?: string;
  current?: string;
  onChoose: (model: ListedModel) => void;
}

function Models({ server: { provider, baseUrl }, apiKey, current, onChoose }: ListProps): ReactNode {
  const words = useWords();
  const { value, failure } = useQuery('model.list', { server: { provider, baseUrl }, key: apiKey });
  const options = (value ?? []).map((model) => ({
    key: model.name,
    name: model.name,
    icon: Cpu,
    current: model.name === current,
    choose: () => onChoose(model),
  }));
  const settled = value?.length ? 'models.list.noMatch' : 'models.list.empty';
  const empty = failure ? words.failure(failure) : words.t(value ? settled : 'common.loading');
  return <SearchList label={words.t('models.list.search')} groups={[{ options }]} empty={empty} />;
}

/** A button that asks a server for its models when it is pressed, and not before. */
export function ModelListPopover({
  label,
  className,
  disabled,
  children,
  ...list
}: ListProps & { label: string; className: string; disabled?: boolean; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  function choose(model: ListedModel): void {
    setOpen(false);
    list.onChoose(model);
  }
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger aria-label={label} title={label} disabled={disabled} className={className}>
        {children}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner align="start" sideOffset={4} collisionPadding={8}>
          <Popover.Popup
            aria-label={label}
            className="popup flex max-h-[min(20rem,var(--available-height))] w-80 max-w-(--available-width) flex-col overflow-hidden"
          >
            <Models {...list} onChoose={choose} />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
