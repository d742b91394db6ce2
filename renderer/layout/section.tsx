import { Collapsible } from '@base-ui/react/collapsible';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLayout } from './layout-store.ts';

interface Props {
  id: string;
  title: string;
  /** Stays in sight while the section is folded. */
  aside?: ReactNode;
  children: ReactNode;
}

/** A part of the right column. It remembers whether it is folded. */
export function Section({ id, title, aside, children }: Props): ReactNode {
  const folded = useLayout(({ foldedSections }) => foldedSections[id] ?? false);
  const setOpen = (open: boolean) =>
    useLayout.setState(({ foldedSections }) => ({ foldedSections: { ...foldedSections, [id]: !open } }));
  return (
    <Collapsible.Root
      open={!folded}
      onOpenChange={setOpen}
      render={<section aria-label={title} />}
      className="not-last:border-b"
    >
      <div className="sticky top-0 z-1 flex h-9 items-center gap-1 bg-panel px-2 pt-1">
        <h2 className="flex-1">
          <Collapsible.Trigger className="group flex h-6 items-center gap-1 rounded-md px-2 text-sm font-semibold text-muted hover:text-ink">
            {title}
            <ChevronRight className="size-3 text-faint transition-transform group-data-panel-open:rotate-90" />
          </Collapsible.Trigger>
        </h2>
        {aside}
      </div>
      <Collapsible.Panel className="flex flex-col gap-1.5 px-2 pb-2.5">{children}</Collapsible.Panel>
    </Collapsible.Root>
  );
}

export function SectionNote({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-2 pb-0.5 text-sm text-faint">{children}</p>;
}
