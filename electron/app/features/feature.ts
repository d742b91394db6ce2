import type { ChatExtension } from '../../chat/services.ts';

/** A part of an open project. It is made with the project, so its constructor starts nothing and loads nothing heavy. */
export interface Feature extends ChatExtension {
  /** After the chats have recovered from whatever the last holder left open. */
  open?(): Promise<void>;
  /** After the chats have stopped. */
  dispose?(): Promise<void>;
}
