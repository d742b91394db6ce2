import { z } from 'zod';
import { ruleSchema } from '../../domain/approval.ts';
import type { FileDiff } from '../../domain/changes.ts';
import { settingsSchema } from '../../domain/settings.ts';
import type { Snapshot } from '../snapshot.ts';
import { project, request, text } from './define.ts';

export interface FolderListing {
  path: string;
  parent?: string;
  folders: { name: string; path: string }[];
}

const position = { line: z.int().min(1).optional(), column: z.int().min(0).optional() };

export const appRequests = {
  'app.snapshot': request({}).returns<Snapshot>(),
  'app.openLink': request({ url: z.url({ protocol: /^https?$/ }) }).returns(),

  'folder.pick': request({}).returns<{ path: string | null }>(),
  /** Lists the home folder when no path is given. */
  'folder.list': request({ path: text.optional() }).returns<FolderListing>(),
  /** Makes the sample project, unless it is there. */
  'folder.sample': request({}).returns<{ path: string }>(),

  'settings.update': request(settingsSchema.partial().shape).returns(),

  /** Also emits `reveal`. */
  'project.open': request({ path: text }).returns<{ projectId: string }>(),
  'project.close': request(project).returns(),
  /** Trusts the folder, and just the commands that the user was shown. */
  'project.trust': request({ ...project, commandIds: z.array(text) }).returns(),
  /** Writes what was detected to `.greenloop/build.yml`. */
  'project.customize': request(project).returns<{ path: string }>(),
  'project.setFlow': request({ ...project, flow: z.boolean() }).returns(),
  'rule.remove': request({ ...project, rule: ruleSchema }).returns(),

  /** The net effect of these change sets. */
  'changes.diff': request({ ...project, changeSets: z.array(text).min(1) }).returns<FileDiff[]>(),
  'file.read': request({ ...project, path: text }).returns<{ text: string }>(),
  'file.openInEditor': request({ ...project, path: text, ...position }).returns(),
  /** For `@` mentions: the project's files that best match `query`. */
  'file.find': request({ ...project, query: z.string().max(500) }).returns<string[]>(),
};
