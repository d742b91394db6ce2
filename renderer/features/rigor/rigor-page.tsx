import type { ReactNode } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { EnginePicker } from '../models/engine-picker.tsx';
import { NumberSetting, updateSettings } from '../settings/setting-fields.tsx';
import { TrustedSources } from './trusted-sources.tsx';

function CriticSetting(): ReactNode {
  const { t } = useWords();
  const critic = useSnapshot(({ settings }) => settings.criticModel);
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">{t('rigor.settings.critic')}</p>
      <EnginePicker
        look="setting"
        label={t('rigor.settings.critic')}
        emptyLabel={t('rigor.settings.sameModel')}
        value={critic ?? undefined}
        onChange={(criticModel) => updateSettings({ criticModel })}
        onClear={() => updateSettings({ criticModel: null })}
      />
      <p className="text-sm text-faint">{t('rigor.settings.criticHint')}</p>
    </div>
  );
}

export function RigorPage(): ReactNode {
  const { t } = useWords();
  return (
    <>
      <CriticSetting />
      <NumberSetting name="rigorReviews" label={t('rigor.settings.reviews')} hint={t('rigor.settings.reviewsHint')} />
      <NumberSetting name="reviewSeconds" label={t('rigor.settings.seconds')} hint={t('rigor.settings.secondsHint')} />
      <TrustedSources />
    </>
  );
}
