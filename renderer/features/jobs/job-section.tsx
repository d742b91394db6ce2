import type { ReactNode } from 'react';
import { useWords } from '../../i18n/words.ts';
import { Section, SectionNote } from '../../layout/section.tsx';
import { useProject } from '../projects/project-context.tsx';
import { JobRow } from './job-row.tsx';

export function JobSection({ kind }: { kind: 'deploy' | 'script' }): ReactNode {
  const { t } = useWords();
  const jobs = useProject().jobs.filter((job) => job.kind === kind);
  return (
    <Section id={kind} title={t(`jobs.section.${kind}`)}>
      {jobs.length === 0 ? (
        <SectionNote>{t(`jobs.none.${kind}`)}</SectionNote>
      ) : (
        <ul>
          {jobs.map((job) => (
            <JobRow key={job.name} job={job} />
          ))}
        </ul>
      )}
    </Section>
  );
}
