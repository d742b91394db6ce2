import type { ReactNode } from 'react';

/** Short text, such as a question, a step or what the user typed. Of Markdown, only `code` counts there. */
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
