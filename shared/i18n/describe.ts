import { type AutofixStatus, type Cheat, isOffer } from '../domain/autofix.ts';
import type { Notice } from '../domain/project.ts';
import type { Language } from '../domain/settings.ts';
import { translator } from './translator.ts';

export function describeStatus(status: AutofixStatus, language: Language, now: number): string {
  const t = translator(language);
  if (status.kind === 'fixing') return t(`autofix:status.${status.severity}`, { ...status, count: status.total });
  if (status.kind === 'waitingForQuiet') {
    return t('autofix:status.waitingForQuiet', { seconds: Math.max(0, Math.ceil((status.until - now) / 1000)) });
  }
  if (status.kind === 'needsYou') {
    const builds = [...new Set(status.builds.map(({ build }) => build))].join(', ');
    return t(status.builds.every(isOffer) ? 'autofix:status.offering' : 'autofix:status.needsYou', { builds });
  }
  return t(`autofix:status.${status.kind}`, { ...status });
}

export function describeCheat({ kind, subject, line, excerpt }: Cheat, language: Language): string {
  const place = line === undefined ? subject : `${subject}:${line}`;
  const reason = translator(language)(`autofix:cheat.${kind}`, { subject: place });
  return excerpt ? `${reason} \`${excerpt}\`` : reason;
}

export function describeNotice(notice: Notice, language: Language): { title: string; body: string } {
  const t = translator(language);
  const values = {
    project: notice.projectName,
    builds: notice.builds.map((name) => t('autofix:quoted', { name })).join(', '),
  };
  return {
    title: t(`autofix:notice.${notice.kind}.title`, values),
    body: t(`autofix:notice.${notice.kind}.body`, values),
  };
}
