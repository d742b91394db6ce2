import { FailureError } from '#shared/domain/failure.ts';
import { PARSER_FILES } from '#shared/domain/jobs.ts';
import { fixParserMessage, problemsMessage } from '../../autofix/messages.ts';
import type { Message } from '../../chat/chat.ts';
import type { Project } from '../project.ts';
import type { Handlers } from './handlers.ts';

function post(project: Project, chatId: string | undefined, title: string, message: Message): { chatId: string } {
  project.requireTrust();
  const chat = chatId === undefined ? project.chats.create({ title }) : project.chats.get(chatId);
  chat.send(message);
  return { chatId: chat.id };
}

export const jobHandlers: Handlers<'builds' | 'job'> = {
  'builds.runAll': ({ projectId }, { projects }) => {
    const project = projects.get(projectId);
    project.requireTrust();
    project.jobs.builds.runAll();
  },
  'job.run': async ({ projectId, kind, name }, { projects }) => {
    const project = projects.get(projectId);
    project.requireTrust();
    await project.setup.loaded;
    await project.jobs.group(kind).run(name);
  },
  'job.stop': ({ projectId, kind, name }, { projects }) => projects.get(projectId).jobs.group(kind).stop(name),
  'job.input': ({ projectId, kind, name, data }, { projects }) =>
    projects.get(projectId).jobs.group(kind).latestRun(name)?.write(data),
  'job.output': ({ projectId, kind, name }, app) => {
    const run = app.projects.get(projectId).jobs.group(kind).latestRun(name);
    return { seq: app.seq(), runId: run?.id ?? null, data: run?.log.tail ?? '' };
  },
  'job.problems': ({ projectId, kind, name }, { projects }) =>
    projects.get(projectId).jobs.group(kind).latestRun(name)?.parsed.diagnostics ?? [],
  'job.sendProblems': async ({ projectId, kind, name, chatId, severity, indexes }, { projects }) => {
    const project = projects.get(projectId);
    const group = project.jobs.group(kind);
    const chosen = indexes && new Set(indexes);
    const problems = (group.latestRun(name)?.parsed.diagnostics ?? []).filter(
      (problem, index) => problem.severity === severity && (chosen?.has(index) ?? true),
    );
    if (problems.length === 0) throw new FailureError('problemsGone', { name });
    const { command } = group.definition(name);
    return post(
      project,
      chatId,
      `${name}: ${problems[0]?.file ?? command}`,
      await problemsMessage(project.root, { kind, name, command }, problems),
    );
  },
  'job.fixParser': ({ projectId, kind, name, chatId, selection }, { projects }) =>
    post(
      projects.get(projectId),
      chatId,
      `${name}: ${PARSER_FILES[kind]}`,
      fixParserMessage({ kind, name }, selection),
    ),
};
