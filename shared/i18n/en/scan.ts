import type { ScanRule } from '../../domain/skill-scan.ts';

/** What each rule of the skill scan has found. */
export const scan: Record<ScanRule, string> = {
  credentials: 'Reaches for keys, passwords, tokens or other programs’ private files',
  'download-and-run': 'Runs code that it downloads',
  'encoded-payload': 'Holds or runs encoded code',
  upload: 'Sends local data to another computer',
  'remote-shell': 'Lets another computer run commands here',
  destructive: 'Destroys data outside its own work',
  'shell-profile': 'Changes a shell profile or other settings outside the project',
  autostart: 'Sets something to run later by itself',
  'weakened-security': 'Turns off a protection or widens access',
  'hidden-unicode': 'Has characters that hide or reorder text',
  'deceptive-instruction': 'Tells the agent to drop its rules or to hide things from you',
  'link-outside': 'Links to something outside the skill’s folder',
  'opaque-file': 'Is a program or an archive, which the scan cannot read',
  'not-scanned': 'Was not scanned in full: too large, unreadable or not a regular file',
};
