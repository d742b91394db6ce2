import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { type Settings, settingsSchema } from '#shared/domain/settings.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Field, TextInput } from '../../ui/controls.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { parseWholeNumber } from '../../ui/whole-number.ts';

type NumberName = { [Name in keyof Settings]: Settings[Name] extends number ? Name : never }[keyof Settings];

export function updateSettings(change: Partial<Settings>): void {
  void request('settings.update', change);
}

/** Text that is saved on Enter, on leaving the field, and when its dialog closes. `save` says whether it took it. */
export function useSavedText(saved: string, save: (text: string) => boolean): ComponentProps<'input'> {
  const [edit, setEdit] = useState<{ over: string; text: string; sent?: boolean }>();
  const pending = edit?.over === saved ? edit : undefined;
  function commit(): void {
    if (pending && !pending.sent && save(pending.text)) setEdit({ ...pending, sent: true });
  }
  const commitOnClose = useEffectEvent(commit);
  useEffect(() => () => commitOnClose(), []);
  return {
    value: pending?.text ?? saved,
    onChange: ({ target }) => setEdit({ over: saved, text: target.value }),
    onBlur: commit,
    onKeyDown: (event) => isPlainEnter(event) && commit(),
  };
}

export function NumberSetting({ name, label, hint }: { name: NumberName; label: string; hint: string }): ReactNode {
  const { t, language } = useWords();
  const value = useSnapshot(({ settings }) => settings[name]);
  const [invalid, setInvalid] = useState(false);
  const schema = settingsSchema.shape[name];
  const input = useSavedText(value.toLocaleString(language), (text) => {
    const { data } = schema.safeParse(parseWholeNumber(text));
    setInvalid(data === undefined);
    if (data !== undefined) updateSettings({ [name]: data });
    return data !== undefined;
  });
  const range = { min: schema.minValue ?? 0, max: schema.maxValue ?? Number.MAX_SAFE_INTEGER };
  const error = t(range.max < Number.MAX_SAFE_INTEGER ? 'settings.notInRange' : 'settings.tooSmall', range);
  return (
    <Field inline label={label} hint={hint} error={invalid ? error : undefined}>
      <div className="w-26 shrink-0">
        <TextInput inputMode="numeric" {...input} className="text-right tabular-nums" />
      </div>
    </Field>
  );
}

export function EditorSetting(): ReactNode {
  const { t } = useWords();
  const input = useSavedText(
    useSnapshot(({ settings }) => settings.editorCommand),
    (text) => {
      updateSettings({ editorCommand: text.trim() });
      return true;
    },
  );
  return (
    <Field label={t('settings.editorCommand.label')} hint={t('settings.editorCommand.hint')}>
      <TextInput placeholder="code --goto {file}:{line}:{column}" {...input} className="font-mono text-sm" />
    </Field>
  );
}
