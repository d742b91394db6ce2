import type { ReactNode } from 'react';
import { classes } from './classes.ts';

/** Control and format characters, apart from tabs and line ends. They can hide or reorder what is around them. */
const UNSEEN = /(?![\t\n]|\r\n)[\p{Cc}\p{Cf}]/gu;

/** Text that the user is asked to allow: all of it shows, and in the order in which it will run. */
export function ExactText({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <code className={classes('block text-sm whitespace-pre-wrap wrap-anywhere', className)}>
      {text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)}
    </code>
  );
}
