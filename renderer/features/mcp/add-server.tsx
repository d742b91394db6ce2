import { Field as BaseField } from '@base-ui/react/field';
import { TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { isWebAddress } from '#shared/domain/mcp.ts';
import { call } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Field, TextInput } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { isPlainEnter } from '../../ui/keys.ts';

/** `NAME=value` or `Name: value`, also as pasted from a shell. */
const PAIR = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]\s*(["']?)(.*?)\2\s*$/;

export function AddServer({ projectId, onClose }: { projectId: string; onClose: () => void }): ReactNode {
  const words = useWords();
  const { t } = words;
  const first = useRef<HTMLInputElement>(null);
  const [name, setName] = useState('');
  const [target, setTarget] = useState('');
  const [lines, setLines] = useState('');
  const [badLine, setBadLine] = useState(0);
  const [failure, setFailure] = useState<Failure>();
  const remote = isWebAddress(target);
  const example = remote ? 'Authorization: Bearer …' : 'API_TOKEN=…';
  const ready = name.trim() !== '' && target.trim() !== '';

  async function add(): Promise<void> {
    const all = lines.split('\n');
    const bad = all.findIndex((line) => line.trim() !== '' && !PAIR.test(line)) + 1;
    setBadLine(bad);
    if (bad > 0) return;
    const pairs = all.map((line) => PAIR.exec(line)).filter((pair) => pair !== null);
    const values = Object.fromEntries(pairs.map(([, key = '', , value = '']) => [key, value]));
    await call('mcp.add', { projectId, name, target, values }).then(onClose, (error: unknown) =>
      setFailure(toFailure(error)),
    );
  }
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    if (ready && isPlainEnter(event)) void add();
  };

  return (
    <Dialog
      title={t('mcp.add.open')}
      onClose={onClose}
      initialFocus={first}
      actions={
        <>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
          <Button variant="primary" disabled={!ready} onClick={add}>
            {t('mcp.add.accept')}
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-4 overflow-y-auto px-5 pb-5">
        <Field label={t('mcp.add.name')}>
          <TextInput
            ref={first}
            maxLength={100}
            value={name}
            onChange={(event) => setName(event.target.value)}
            onKeyDown={onKeyDown}
          />
        </Field>
        <Field label={t('mcp.add.target')} hint={t('mcp.add.targetHint')}>
          <TextInput
            className="font-mono text-sm"
            value={target}
            onChange={(event) => setTarget(event.target.value)}
            onKeyDown={onKeyDown}
          />
        </Field>
        <Field
          label={t(remote ? 'mcp.add.headers' : 'mcp.add.variables')}
          hint={t('mcp.add.valuesHint')}
          error={badLine > 0 ? t('mcp.add.badLine', { line: badLine, example }) : undefined}
        >
          <BaseField.Control
            render={<textarea rows={3} />}
            spellCheck={false}
            placeholder={example}
            value={lines}
            onValueChange={(next) => setLines(next)}
            className="w-full resize-none rounded-md border border-line-strong bg-canvas px-2.5 py-1.5 font-mono text-sm -outline-offset-1 data-invalid:border-bad"
          />
        </Field>
        {failure && <Callout role="alert" tone="bad" icon={TriangleAlert} text={words.failure(failure)} />}
      </div>
    </Dialog>
  );
}
