import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import WebSocket from 'ws';
import type { JobView } from '#shared/domain/jobs.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import { type Call, createCall } from '#shared/ipc/client.ts';
import { applyEvent, type Snapshot } from '#shared/ipc/snapshot.ts';
import { type Reply, SOCKET_PATH, type SocketMessage } from '#shared/ipc/transport.ts';
import { Emitter } from '../../electron/platform/emitter.ts';
import { scrubbedEnvironment } from '../support/environment.ts';
import { createTemporaryFolder, type Files, removeFolder, writeFiles } from '../support/folders.ts';
import { startServe } from '../support/fronts.ts';

export interface ServedProject extends AsyncDisposable {
  root: string;
  url: string;
  env: Record<string, string>;
  projectId: string;
  /** Of the engine. */
  pid: number;
  call: Call;
  view(): ProjectView;
  job(name: string): JobView | undefined;
  /** How many runs of any job have started. */
  runCount(): number;
  until(condition: () => boolean): Promise<void>;
}

/** A trusted project in the built `greenloop serve`, driven over its socket. */
export async function serveProject(
  files: Files,
  variables: Record<string, string> = {},
  prepare?: (root: string, env: Record<string, string>) => void,
): Promise<ServedProject> {
  const home = createTemporaryFolder();
  const root = path.join(home, 'project');
  writeFiles(root, files);
  const env = { ...scrubbedEnvironment(home), ...variables };
  prepare?.(root, env);
  const server = await startServe({ dir: root, env });
  const socket = new WebSocket(Object.assign(new URL(server.url), { protocol: 'ws:', pathname: SOCKET_PATH }));
  await once(socket, 'open');

  const replies: ((reply: Reply) => void)[] = [];
  const changed = new Emitter();
  const runs = new Set<string>();
  let snapshot: Snapshot | undefined;
  socket.on('message', (data: Buffer) => {
    const message = JSON.parse(data.toString()) as SocketMessage;
    if ('reply' in message) replies[message.id]?.(message.reply);
    else if (snapshot) snapshot = applyEvent(snapshot, message.event);
    for (const { run } of snapshot?.projects[0]?.jobs ?? []) if (run) runs.add(run.id);
    changed.emit();
  });
  const call = createCall({
    send: (method, params) =>
      new Promise((resolve) => socket.send(JSON.stringify({ id: replies.push(resolve) - 1, method, params }))),
    subscribe: () => () => undefined,
  });
  snapshot = await call('app.snapshot', {});
  const [project] = snapshot.projects;
  if (!project) throw new Error('The project did not open.');
  await call('project.trust', { projectId: project.id, commandIds: project.trust.pending.map(({ id }) => id) });

  const projects = path.join(home, 'greenloop', 'projects');
  const holder = readFileSync(path.join(projects, readdirSync(projects)[0] ?? '', 'holder.json'), 'utf8');
  return {
    root,
    url: server.url,
    env,
    projectId: project.id,
    pid: (JSON.parse(holder) as { pid: number }).pid,
    call,
    view: () => snapshot?.projects[0] ?? project,
    job: (name) => snapshot?.projects[0]?.jobs.find((job) => job.name === name),
    runCount: () => runs.size,
    until: (condition) => changed.until(condition),
    async [Symbol.asyncDispose]() {
      socket.close();
      await server.stop();
      removeFolder(home);
    },
  };
}
