import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { type JobRef, PARSER_FILES } from '#shared/domain/jobs.ts';
import { findingsMessage, fixParserMessage, problemsMessage } from '../../autofix/messages.ts';
import type { PromptBuild } from '../../autofix/prompt-build.ts';
import type { Message } from '../../chat/message-queue.ts';
import type { Project } from '../project.ts';
import type { Handlers } from './handlers.ts';

function post(project: Project, chatId: string | undefined, title: string, message: Message): { chatId: string } {
  project.requireTrust();
  const chat = chatId === undefined ? project.chats.create({ title }) : project.chats.get(chatId);
  chat.send(message);
  return { chatId: chat.id };
}

function promptBuildOf({ autofix }: Project, { kind, name }: JobRef): PromptBuild | undefined {
  return kind === 'build' ? autofix.promptBuilds.find(name) : undefined;
}

function problemsOf(project: Project, job: JobRef): Diagnostic[] {
  return (
    promptBuildOf(project, job)?.findings ?? project.jobs.group(job.kind).latestRun(job.name)?.parsed.diagnostics ?? []
  );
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
    const promptBuild = promptBuildOf(project, { kind, name });
    if (promptBuild) project.autofix.promptBuilds.demand(promptBuild);
    else await project.jobs.group(kind).run(name);
  },
  'job.stop': ({ projectId, kind, name }, { projects }) => {
    const project = projects.get(projectId);
    promptBuildOf(project, { kind, name })?.stop();
    return project.jobs.group(kind).stop(name);
  },
  'job.input': ({ projectId, kind, name, data }, { projects }) =>
    projects.get(projectId).jobs.group(kind).latestRun(name)?.write(data),
  'job.output': ({ projectId, kind, name }, app) => {
    const run = app.projects.get(projectId).jobs.group(kind).latestRun(name);
    return { seq: app.seq(), runId: run?.id ?? null, data: run?.log.tail ?? '' };
  },
  'job.problems': ({ projectId, kind, name }, { projects }) => problemsOf(projects.get(projectId), { kind, name }),
  'job.sendProblems': async ({ projectId, kind, name, chatId, severity, indexes }, { projects }) => {
    const project = projects.get(projectId);
    const chosen = indexes && new Set(indexes);
    const problems = problemsOf(project, { kind, name }).filter(
      (problem, index) => problem.severity === severity && (chosen?.has(index) ?? true),
    );
    if (problems.length === 0) throw new FailureError('problemsGone', { name });
    const prompt = promptBuildOf(project, { kind, name })?.definition.prompt;
    const command = prompt === undefined ? project.jobs.group(kind).definition(name).command : 'report_findings';
    const message = await (prompt === undefined
      ? problemsMessage(project.root, { kind, name, command }, problems)
      : findingsMessage(project.root, prompt, problems));
    return post(project, chatId, `${name}: ${problems[0]?.file ?? command}`, message);
  },
  'job.fixParser': ({ projectId, kind, name, chatId, selection }, { projects }) =>
    post(
      projects.get(projectId),
      chatId,
      `${name}: ${PARSER_FILES[kind]}`,
      fixParserMessage({ kind, name }, selection),
    ),
};
