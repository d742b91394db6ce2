import type { ReactNode } from 'react';
import type { Picture, Swatch } from '#shared/domain/rigor.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { useProjectId } from '../projects/project-context.tsx';

/** Only ever the host's own rendering: no markup of the work reaches the window. */
export function PictureImage({ picture: { image, width, height }, alt }: { picture: Picture; alt: string }): ReactNode {
  const words = useWords();
  const { value, failure } = useQuery('chat.image', { projectId: useProjectId(), id: image.id });
  return (
    <div
      style={{ aspectRatio: `${Math.max(1, width)} / ${Math.max(1, height)}` }}
      className="grid max-h-120 w-full place-items-center overflow-hidden rounded-md border bg-inset"
    >
      {value && <img src={value.url} alt={alt} className="size-full min-h-0 object-contain" />}
      {failure && <p className="p-2 text-sm text-faint">{words.failure(failure)}</p>}
    </div>
  );
}

function Colour({ colour, share, children }: Swatch & { children?: ReactNode }): ReactNode {
  const { t, language } = useWords();
  return (
    <li className="flex items-center gap-1.5 tabular-nums">
      <span style={{ background: colour }} className="size-3 shrink-0 rounded-sm border border-line-strong" />
      {children ?? <code>{colour === 'transparent' ? t('rigor.view.transparent') : colour}</code>}
      <span className="text-faint">{share.toLocaleString(language)}%</span>
    </li>
  );
}

export function Measurements({ picture: { width, height, palette, regions } }: { picture: Picture }): ReactNode {
  const { t } = useWords();
  return (
    <div className="flex min-w-0 flex-col gap-1 text-sm">
      <p className="font-medium tabular-nums">{t('rigor.view.size', { width, height })}</p>
      <p className="mt-1 text-faint">{t('rigor.view.palette')}</p>
      <ul className="flex flex-wrap gap-x-3 gap-y-0.5">
        {palette.map((swatch) => (
          <Colour key={swatch.colour} {...swatch} />
        ))}
      </ul>
      <p className="mt-1 text-faint">{t('rigor.view.regions')}</p>
      <ul className="flex flex-col gap-0.5">
        {regions.map((region, index) => (
          <Colour key={index} {...region}>
            {t('rigor.view.region', { ...region })}
          </Colour>
        ))}
      </ul>
    </div>
  );
}
