import type { ReactNode } from 'react';

export function SkillPicker(_props: { value?: string; onChange: (skill: string | null) => void }): ReactNode {
  return null;
}
