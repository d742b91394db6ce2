import { CircleCheck, CircleX, List, LoaderCircle } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { type ModelChoice, modelChoiceSchema, PROVIDERS, type Provider } from '#shared/domain/models.ts';
import { call, useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Field, Select, TextInput } from '../../ui/controls.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { parseWholeNumber } from '../../ui/whole-number.ts';
import { makeDefault } from './engines.ts';
import { ModelListPopover } from './model-list-popover.tsx';

interface Form {
  provider: Provider;
  name: string;
  baseUrl: string;
  key: string;
  window: string;
}

type Progress = 'working' | 'answers' | 'saved' | Failure;

function formOf(choice: ModelChoice | null): Form {
  const { provider = 'anthropic', name = '', baseUrl = '', contextWindow } = choice ?? {};
  return { provider, name, baseUrl, key: '', window: contextWindow?.toString() ?? '' };
}

function ProgressNote({ progress }: { progress: Progress }): ReactNode {
  const { t, failure } = useWords();
  if (typeof progress === 'object') return <Callout role="alert" tone="bad" icon={CircleX} text={failure(progress)} />;
  return (
    <p role="status" className="flex items-center gap-2 text-muted">
      {progress === 'working' ? <LoaderCircle className="animate-spin" /> : <CircleCheck className="text-good" />}
      {t(`models.${progress}`)}
    </p>
  );
}

export function ModelForm(): ReactNode {
  const { t } = useWords();
  const status = useSnapshot(({ model }) => model);
  const saved = useSnapshot(({ settings }) => settings.model);
  // The form follows what is saved, also from elsewhere, until something is typed into it.
  const [edited, setEdited] = useState<Form>();
  const form = edited ?? formOf(saved ?? status.choice);
  const [tried, setTried] = useState(false);
  const [progress, setProgress] = useState<Progress>();
  /** Counts edits and requests, so that a slow answer is not shown against a form that has moved on. */
  const round = useRef(0);

  const { provider, name } = form;
  const baseUrl = form.baseUrl.trim() || undefined;
  const key = form.key.trim() || undefined;
  const needsUrl = provider === 'openai-compatible';
  const urlIsWrong = baseUrl ? !modelChoiceSchema.shape.baseUrl.safeParse(baseUrl).success : needsUrl;
  const contextWindow = form.window.trim() ? parseWholeNumber(form.window) : undefined;
  const windowIsWrong = !modelChoiceSchema.shape.contextWindow.safeParse(contextWindow).success;
  const choice = urlIsWrong ? undefined : modelChoiceSchema.safeParse({ provider, name, baseUrl, contextWindow }).data;
  const keyPlace = status.choice?.provider === provider && status.choice.baseUrl === baseUrl ? status.key : 'none';

  function edit(change: Partial<Form>): void {
    round.current += 1;
    setEdited({ ...form, ...change });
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
      await makeDefault(valid);
      setEdited((current) => {
        if (!current || current === form) return undefined;
        return current.key === form.key ? { ...current, key: '' } : current;
      });
    });

  const bind = (field: 'name' | 'baseUrl' | 'key' | 'window'): Parameters<typeof TextInput>[0] => ({
    value: form[field],
    onChange: ({ target }) => edit({ [field]: target.value }),
    // The browser would leave it under the buttons, which stay in view.
    style: { scrollMarginBottom: '7rem' },
    onFocus: ({ target }) => target.scrollIntoView({ block: 'nearest' }),
    onKeyDown: (event) => isPlainEnter(event) && void save(),
  });

  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t('models.provider')}>
          {/* An address and a key belong to one provider, and must not be sent to the next. */}
          <Select
            value={provider}
            options={PROVIDERS.map((value) => ({ value, label: t(`models.providers.${value}`) }))}
            onChange={(next) => next !== provider && edit({ provider: next, baseUrl: '', key: '', window: '' })}
          />
        </Field>
        <Field label={t('models.name')} error={tried && !name.trim() ? t('models.nameMissing') : undefined}>
          <div className="relative">
            <TextInput placeholder={t('models.nameHint')} className="pr-8" {...bind('name')} />
            <ModelListPopover
              label={t('models.list.action')}
              className="absolute top-0.75 right-0.75 grid size-6 place-items-center rounded-sm text-muted enabled:hover:bg-hover disabled:opacity-45"
              disabled={urlIsWrong}
              server={{ provider, baseUrl }}
              apiKey={key}
              current={name}
              onChoose={(model) => edit({ name: model.name, window: model.contextWindow?.toString() ?? '' })}
            >
              <List />
            </ModelListPopover>
          </div>
        </Field>
      </div>
      <Field
        label={t('models.baseUrl')}
        hint={t(needsUrl ? 'models.urlNeeded' : 'models.urlOptional')}
        error={tried && urlIsWrong ? t('models.urlWrong') : undefined}
      >
        <TextInput placeholder={needsUrl ? 'http://localhost:11434/v1' : undefined} {...bind('baseUrl')} />
      </Field>
      <Field label={t('models.key')} hint={t(`models.keyPlace.${keyPlace}`)}>
        <TextInput type="password" placeholder={keyPlace === 'none' ? undefined : '••••••••••••'} {...bind('key')} />
      </Field>
      <Field
        inline
        label={t('models.window.label')}
        hint={t('models.window.hint')}
        error={tried && windowIsWrong ? t('models.window.wrong') : undefined}
      >
        <div className="w-26 shrink-0">
          <TextInput inputMode="numeric" className="text-right tabular-nums" {...bind('window')} />
        </div>
      </Field>
      {/* The form may lie below a long list of what was found. */}
      <div className="sticky -bottom-5 -mx-1 mt-auto -mb-5 flex flex-col gap-3 border-t bg-raised px-1 py-3">
        {progress && <ProgressNote progress={progress} />}
        <div className="flex flex-wrap gap-2">
          <Button variant="primary" onClick={save}>
            {t('common.save')}
          </Button>
          <Button onClick={() => void run('answers', (valid) => call('model.test', { choice: valid, key }))}>
            {t('models.test')}
          </Button>
          {(keyPlace === 'keychain' || keyPlace === 'file') && (
            <Button
              variant="ghost"
              className="ml-auto"
              onClick={() => run('saved', (valid) => call('model.setKey', { choice: valid, key: '' }))}
            >
              {t('models.removeKey')}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
