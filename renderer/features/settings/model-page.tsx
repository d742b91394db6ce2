import { CircleCheck, CircleX, Info, LoaderCircle } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { type ModelChoice, modelChoiceSchema, PROVIDERS, type Provider } from '#shared/domain/models.ts';
import { call, useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Field, Select, TextInput } from '../../ui/controls.tsx';
import { isPlainEnter } from '../../ui/keys.ts';

interface Form {
  provider: Provider;
  name: string;
  baseUrl: string;
  key: string;
}

type Progress = 'working' | 'answers' | 'saved' | Failure;

function ProgressNote({ progress }: { progress: Progress }): ReactNode {
  const { t, failure } = useWords();
  if (typeof progress === 'object') return <Callout role="alert" tone="bad" icon={CircleX} text={failure(progress)} />;
  return (
    <p role="status" className="flex items-center gap-2 text-muted">
      {progress === 'working' ? <LoaderCircle className="animate-spin" /> : <CircleCheck className="text-good" />}
      {t(`settings.model.${progress}`)}
    </p>
  );
}

export function ModelPage(): ReactNode {
  const { t } = useWords();
  const status = useSnapshot(({ model }) => model);
  const saved = useSnapshot(({ settings }) => settings.model);
  const [form, setForm] = useState<Form>(() => {
    const { provider = 'anthropic', name = '', baseUrl = '' } = saved ?? status.choice ?? {};
    return { provider, name, baseUrl, key: '' };
  });
  const [tried, setTried] = useState(false);
  const [progress, setProgress] = useState<Progress>();
  /** Counts edits and requests, so that a slow answer is not shown against a form that has moved on. */
  const round = useRef(0);

  const { provider, name } = form;
  const baseUrl = form.baseUrl.trim() || undefined;
  const key = form.key.trim() || undefined;
  const needsUrl = provider === 'openai-compatible';
  const urlIsWrong = baseUrl ? !modelChoiceSchema.shape.baseUrl.safeParse(baseUrl).success : needsUrl;
  const choice = urlIsWrong ? undefined : modelChoiceSchema.safeParse({ provider, name, baseUrl }).data;
  const keyPlace = status.choice?.provider === provider && status.choice.baseUrl === baseUrl ? status.key : 'none';

  function edit(change: Partial<Form>): void {
    round.current += 1;
    setForm({ ...form, ...change });
    setProgress(undefined);
  }

  async function run(done: Progress, work: (valid: ModelChoice) => Promise<void>): Promise<void> {
    setTried(true);
    if (!choice) return;
    const mine = ++round.current;
    setProgress('working');
    const result = await work(choice).then(() => done, toFailure);
    if (mine === round.current) setProgress(result);
  }

  const save = () =>
    run('saved', async (valid) => {
      if (key) await call('model.setKey', { choice: valid, key });
      await call('settings.update', { model: valid });
      setForm((current) => (current.key === form.key ? { ...current, key: '' } : current));
    });

  const bind = (field: 'name' | 'baseUrl' | 'key'): Parameters<typeof TextInput>[0] => ({
    value: form[field],
    onChange: ({ target }) => edit({ [field]: target.value }),
    onKeyDown: (event) => isPlainEnter(event) && void save(),
  });

  return (
    <>
      {status.source === 'environment' && (
        <Callout
          tone="accent"
          icon={Info}
          text={t('settings.model.outranked', {
            model: status.choice ? `${status.choice.provider}/${status.choice.name}` : '?',
          })}
        />
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t('settings.model.provider')}>
          {/* An address and a key belong to one provider, and must not be sent to the next. */}
          <Select
            value={provider}
            options={PROVIDERS.map((value) => ({ value, label: t(`settings.model.providers.${value}`) }))}
            onChange={(next) => next !== provider && edit({ provider: next, baseUrl: '', key: '' })}
          />
        </Field>
        <Field
          label={t('settings.model.name')}
          error={tried && !name.trim() ? t('settings.model.nameMissing') : undefined}
        >
          <TextInput placeholder={t('settings.model.nameHint')} {...bind('name')} />
        </Field>
      </div>
      <Field
        label={t('settings.model.baseUrl')}
        hint={t(needsUrl ? 'settings.model.urlNeeded' : 'settings.model.urlOptional')}
        error={tried && urlIsWrong ? t('settings.model.urlWrong') : undefined}
      >
        <TextInput placeholder={needsUrl ? 'http://localhost:11434/v1' : undefined} {...bind('baseUrl')} />
      </Field>
      <Field label={t('settings.model.key')} hint={t(`settings.model.keyPlace.${keyPlace}`)}>
        <TextInput type="password" placeholder={keyPlace === 'none' ? undefined : '••••••••••••'} {...bind('key')} />
      </Field>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={save}>
          {t('common.save')}
        </Button>
        <Button onClick={() => void run('answers', (valid) => call('model.test', { choice: valid, key }))}>
          {t('settings.model.test')}
        </Button>
        {(keyPlace === 'keychain' || keyPlace === 'file') && (
          <Button
            variant="ghost"
            className="ml-auto"
            onClick={() => run('saved', (valid) => call('model.setKey', { choice: valid, key: '' }))}
          >
            {t('settings.model.removeKey')}
          </Button>
        )}
      </div>
      {progress && <ProgressNote progress={progress} />}
    </>
  );
}
