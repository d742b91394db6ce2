import type { ReactNode } from 'react';

/** A model's short text, such as a question or a step. Of Markdown, only `code` counts there. */
export function InlineCode({ text }: { text: string }): ReactNode {
  return text.split(/`([^`\n]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="rounded-sm bg-selected px-1 text-[0.92em]">
        {part}
      </code>
    ),
  );
}
