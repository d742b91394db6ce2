import type { Failure } from './failure.ts';

export type SkillSource = 'project' | 'user' | 'builtIn';

export interface SkillView {
  name: string;
  description: string;
  source: SkillSource;
  /** Its `SKILL.md`: from the project root when it lies inside. Absent for a built-in skill. */
  file?: string;
  /** The model is not told of it: it is used only when picked. */
  pickedOnly: boolean;
}

export interface InstructionFileView {
  /** From the project root when it lies inside. */
  file: string;
  importedBy?: string;
  /** Why the model does not get it, or not all of it. */
  omitted?: 'outside' | 'protected' | 'unreadable' | 'tooLong';
}

export interface SkillsView {
  skills: SkillView[];
  /** Why other folders did not load. */
  faults: Failure[];
  /** What every chat starts with, in the order in which the model reads it. */
  instructionFiles: InstructionFileView[];
  /** Where the user's own skills go. */
  userFolder: string;
}
