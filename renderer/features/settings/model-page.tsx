import { Bot, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Callout } from '../../ui/callout.tsx';
import { engineName } from '../models/engines.ts';
import { FoundEngines } from '../models/found-engines.tsx';
import { ModelForm } from '../models/model-form.tsx';

export function ModelPage(): ReactNode {
  const { t } = useWords();
  const { source, choice } = useSnapshot(({ model }) => model);
  const agent = useSnapshot(({ settings }) => settings.agent);
  const presets = useQuery('agent.list', agent && {}).value;
  return (
    <>
      {source === 'environment' ? (
        <Callout
          tone="accent"
          icon={Info}
          text={t('models.outranked', { model: choice ? `${choice.provider}/${choice.name}` : '?' })}
        />
      ) : (
        <>
          <FoundEngines />
          {agent && (
            <Callout tone="accent" icon={Bot} text={t('models.agentInForce', { name: engineName(agent, presets) })} />
          )}
          <hr />
        </>
      )}
      <ModelForm />
    </>
  );
}
