import { useEngine } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { openTab } from '../../layout/navigation.ts';

export interface Place {
  path: string;
  line?: number;
  column?: number;
}

export async function openInEditor(projectId: string, { path, line, column }: Place): Promise<void> {
  // Some tools report line 0 for a whole file.
  await request('file.openInEditor', { projectId, path, line: line || undefined, column });
}

/** In the user's editor if the settings name one, else in a tab. */
export async function openFile(projectId: string, place: Place): Promise<void> {
  if (useEngine.getState().snapshot?.settings.editorCommand.trim()) await openInEditor(projectId, place);
  else openTab(projectId, { kind: 'file', ...place });
}
