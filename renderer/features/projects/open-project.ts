import { useEngine } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useOverlays } from '../../layout/overlays.ts';

/** The engine answers with `reveal`, which brings the project forward. */
export async function openProject(path: string): Promise<void> {
  await request('project.open', { path });
}

export async function openSample(): Promise<void> {
  const path = (await request('folder.sample', {}))?.value.path;
  if (path) await openProject(path);
}

export async function chooseFolder(): Promise<void> {
  if (!useEngine.getState().snapshot?.host.picksFolders) {
    return useOverlays.setState({ folderDialog: true, drawer: null, settings: null });
  }
  const path = (await request('folder.pick', {}))?.value.path;
  if (path) await openProject(path);
}
