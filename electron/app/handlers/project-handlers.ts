import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { judgePath } from '../../permissions/judge-path.ts';
import { openInEditor } from '../../platform/editor.ts';
import { isMissing } from '../../platform/paths.ts';
import { readText } from '../../platform/text-file.ts';
import { showChanges } from '../../workspace/diffs.ts';
import { readDiskFile } from '../../workspace/disk.ts';
import { findFiles } from '../find-files.ts';
import type { Handlers } from './handlers.ts';

const MAX_VIEWED_BYTES = 5 * 1024 * 1024;

export const projectHandlers: Handlers<'project' | 'rule' | 'changes' | 'file'> = {
  'project.open': async ({ path: folder }, app) => {
    const { project } = await app.projects.open(folder);
    app.reveal({ projectId: project.id });
    return { projectId: project.id };
  },
  'project.close': ({ projectId }, { projects }) => projects.close(projectId),
  'project.trust': ({ projectId, commandIds }, { projects }) => projects.get(projectId).confirm(commandIds),
  'project.customize': async ({ projectId }, { projects }) => {
    const { setup, workspace, root } = projects.get(projectId);
    const { customizationFiles } = await import('../../builds/config/customize.ts');
    const files = customizationFiles(setup.config);
    const writer = { author: 'user' as const, changeSet: randomUUID() };
    for (const { path: file, content } of files) {
      // What the user has written there stays.
      if ((await readDiskFile(path.join(root, file))) !== null) continue;
      await workspace.write(writer, { file, content: Buffer.from(content), expectedHash: null });
    }
    await setup.loaded;
    return { path: '.greenloop/build.yml' };
  },
  'project.setFlow': ({ projectId, flow }, { projects }) => {
    const project = projects.get(projectId);
    project.trust.save({ flow });
    project.changed.emit();
  },
  'rule.remove': ({ projectId, rule }, { projects }) => {
    const project = projects.get(projectId);
    project.trust.removeRule(rule);
    project.changed.emit();
  },

  'changes.diff': ({ projectId, changeSets }, { projects }) =>
    showChanges(projects.get(projectId).workspace, changeSets),
  'file.find': async ({ projectId, query }, { projects }) => {
    const { watch, workspace } = projects.get(projectId);
    // Just after trust, the files are not yet known.
    await watch?.started;
    return findFiles(workspace.files(), query);
  },
  'file.read': async ({ projectId, path: file }, { projects }) => {
    const { absolute, relative } = await judgePath(projects.get(projectId).root, file);
    if (relative === undefined) throw new FailureError('fileOutsideProject', { path: file });
    const text = await readText(absolute, MAX_VIEWED_BYTES).catch((error: unknown) => {
      throw isMissing(error) ? new FailureError('fileMissing', { path: file }) : error;
    });
    if (text === undefined) throw new FailureError('fileNotText', { path: file });
    return { text };
  },
  'file.openInEditor': ({ projectId, path: file, line, column }, { projects, global }) => {
    const { root, env } = projects.get(projectId);
    return openInEditor(global.settings.editorCommand, { file: path.resolve(root, file), line, column }, env);
  },
};
