import type { ReactNode } from 'react';
import type { EngineChoice } from '#shared/domain/models.ts';

export function EnginePicker(_props: {
  /** Absent: the one in force. */
  value?: EngineChoice;
  onChange: (choice: EngineChoice) => void;
  /** `chat`: the quiet trigger under the message box. `setting`: a field that reads `emptyLabel` with no value. */
  look: 'chat' | 'setting';
  label?: string;
  emptyLabel?: string;
}): ReactNode {
  return null;
}
