import { FileText, RotateCcw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import type { InstructionFileView, SkillView } from '#shared/domain/skills.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Callout } from '../../ui/callout.tsx';
import { EmptyList, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { describeSkill } from './describe-skill.ts';

function SkillRow({ skill }: { skill: SkillView }): ReactNode {
  const words = useWords();
  return (
    <li className="px-3 py-2">
      <div className="flex items-center gap-2">
        <span className="min-w-0 font-medium wrap-anywhere">{skill.name}</span>
        {skill.pickedOnly && <Badge tone="plain">{words.t('skills.pickedOnly')}</Badge>}
        <span className="ml-auto shrink-0 text-xs text-faint">{words.t(`skills.source.${skill.source}`)}</span>
      </div>
      <p className="line-clamp-3 text-sm text-muted wrap-anywhere">{describeSkill(skill, words)}</p>
      {skill.file && <p className="mt-0.5 font-mono text-xs text-faint wrap-anywhere">{skill.file}</p>}
    </li>
  );
}

function FileRow({ file, importedBy, omitted }: InstructionFileView): ReactNode {
  const { t } = useWords();
  return (
    <li className="flex gap-2 px-3 py-2">
      {omitted ? <TriangleAlert className="mt-0.5 text-warn" /> : <FileText className="mt-0.5 text-faint" />}
      <div className="min-w-0 flex-1 text-sm wrap-anywhere">
        <div className="flex flex-wrap items-baseline justify-between gap-x-3">
          <span className="font-mono">{file}</span>
          {importedBy && (
            <span className="text-xs text-faint">{t('skills.files.importedBy', { file: importedBy })}</span>
          )}
        </div>
        {omitted && <p className="text-muted">{t(`skills.files.${omitted}`)}</p>}
      </div>
    </li>
  );
}

export function SkillsPage({ project }: { project: ProjectView }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { value, failure, reload } = useQuery('skill.list', { projectId: project.id });
  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (!value) return <Loading />;
  const { skills, faults, instructionFiles, userFolder } = value;
  return (
    <>
      <p className="-mt-2 text-muted">{t('skills.text')}</p>
      <ul className="divide-y rounded-lg border">
        {skills.map((skill) => (
          <SkillRow key={skill.name} skill={skill} />
        ))}
      </ul>
      {faults.length > 0 && (
        <Callout
          tone="warn"
          icon={TriangleAlert}
          role="group"
          title={t('skills.faults')}
          text={faults.map(words.failure).join('\n')}
        />
      )}
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <p className="min-w-0 flex-1 basis-80 text-sm text-faint">
          {t('skills.where')} <code className="block text-xs text-muted wrap-anywhere">{userFolder}</code>
        </p>
        <Button size="sm" icon={RotateCcw} onClick={reload}>
          {t('skills.refresh')}
        </Button>
      </div>
      <div className="mt-1">
        <h4 className="font-semibold">{t('skills.files.title')}</h4>
        <p className="text-muted">{t('skills.files.text')}</p>
      </div>
      {instructionFiles.length === 0 ? (
        <EmptyList>{t('skills.files.none')}</EmptyList>
      ) : (
        <ul aria-label={t('skills.files.title')} className="divide-y rounded-lg border">
          {instructionFiles.map((file) => (
            <FileRow key={file.file} {...file} />
          ))}
        </ul>
      )}
    </>
  );
}
