import { Check, CircleCheck, CircleDashed, CircleX, type LucideIcon, TriangleAlert, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BuildResult, Reference, Review, Version } from '#shared/domain/rigor.ts';
import { useWords } from '../../i18n/words.ts';
import { Badge } from '../../ui/callout.tsx';
import { classes } from '../../ui/classes.ts';
import type { Tone } from '../../ui/tone.ts';
import { Code } from '../chat/feed/code-block.tsx';
import { FilePair } from './file-pair.tsx';
import { PictureImage } from './pictures.tsx';

const MOST_FILES = 200;
const OPEN_FILES = 3;
const BUILD_LOOKS: Record<string, [Tone, LucideIcon]> = {
  passed: ['good', CircleCheck],
  warnings: ['warn', TriangleAlert],
  failed: ['bad', CircleX],
  blocked: ['bad', CircleX],
};

function Builds({ builds }: { builds: BuildResult[] }): ReactNode {
  const { t } = useWords();
  const problems = builds.flatMap((build) => build.problems);
  return (
    <>
      <ul aria-label={t('rigor.review.builds')} className="flex flex-wrap gap-1">
        {builds.map(({ name, state }) => {
          const [tone, icon] = BUILD_LOOKS[state] ?? ['plain', CircleDashed];
          return (
            <li key={name} className="flex max-w-full overflow-hidden">
              <Badge tone={tone} icon={icon}>
                {name}
                <span className="sr-only"> {t(`jobs.state.${state}`)}</span>
              </Badge>
            </li>
          );
        })}
      </ul>
      {problems.length > 0 && <Code wrap code={problems.join('\n')} className="max-h-40 rounded-md border bg-inset" />}
    </>
  );
}

function VersionColumn({ version, review }: { version: Version; review: Review }): ReactNode {
  const { t } = useWords();
  const { number, pictures, builds, answer } = version;
  const isNewer = version === review.version;
  const [first = '', second] = review.opinions.map(({ order }) => (order[0] === number ? 'A' : 'B'));
  const name = t('rigor.review.version', { number });
  return (
    <div role="group" aria-label={name} className="row-span-2 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-1.5">
      <div>
        <div className="flex flex-wrap items-center gap-x-1.5">
          <span className="font-medium">{name}</span>

          {review.rival && isNewer !== review.restored && (
            <Badge tone="accent" icon={Check}>
              {t('rigor.review.stands')}
            </Badge>
          )}
          {isNewer && review.restored && (
            <Badge tone="plain" icon={Undo2}>
              {t('rigor.review.discarded')}
            </Badge>
          )}
        </div>
        {review.rival && (
          <p className="text-sm text-muted">
            {t(isNewer ? 'rigor.review.newer' : 'rigor.review.older')},{' '}
            {second ? t('rigor.review.shownTwice', { first, second }) : t('rigor.review.shownAs', { label: first })}
          </p>
        )}
      </div>
      <div className="flex min-w-0 flex-col gap-1.5">
        {pictures.map(({ path, picture }) =>
          picture ? (
            <PictureImage key={path} picture={picture} alt={t('rigor.review.pictureOf', { path, number })} />
          ) : (
            <p key={path} className="rounded-md border border-dashed p-2 text-sm text-faint wrap-anywhere">
              {t('rigor.review.notRendered', { path })}
            </p>
          ),
        )}
        {answer && <Code wrap code={answer} className="max-h-80 rounded-md border bg-inset" />}
        {builds.length > 0 && <Builds builds={builds} />}
      </div>
    </div>
  );
}

/** The older version is always on the left, whichever the critic saw first. */
export function Versions({ review, reference }: { review: Review; reference?: Reference }): ReactNode {
  const { t } = useWords();
  const versions = review.rival ? [review.rival, review.version] : [review.version];
  const pictured = review.version.pictures.length > 0;
  const files = review.version.files
    .map(({ path, start }, index) => ({
      path,
      start,
      hashes: versions.map((version) => version.files[index]?.hash ?? null),
    }))
    .filter(({ hashes }) => hashes.some(Boolean) || versions.length === 1);
  return (
    <>
      <div className="grid auto-cols-fr grid-flow-col grid-rows-[auto_1fr] gap-x-3">
        {pictured && reference?.picture && (
          <div
            className={classes(
              'row-span-2 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-1.5',
              review.rival && '@max-xl:hidden',
            )}
          >
            <div className="min-w-0">
              <p className="font-medium">{t('rigor.stage.reference')}</p>
              <p className="truncate text-sm text-muted">{reference.source}</p>
            </div>
            <div>
              <PictureImage picture={reference.picture} alt={t('rigor.stage.reference')} />
            </div>
          </div>
        )}
        {versions.map((version) => (
          <VersionColumn key={version.number} version={version} review={review} />
        ))}
      </div>
      <ul className="flex flex-col gap-1.5 empty:hidden">
        {files.slice(0, MOST_FILES).map((file, index) => (
          <FilePair key={file.path} {...file} startsOpen={!pictured && index < OPEN_FILES} />
        ))}
        {files.length > MOST_FILES && (
          <li className="text-sm text-faint">{t('common.moreFiles', { count: files.length - MOST_FILES })}</li>
        )}
      </ul>
    </>
  );
}
