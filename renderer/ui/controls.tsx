import { Checkbox as BaseCheckbox } from '@base-ui/react/checkbox';
import { Field as BaseField } from '@base-ui/react/field';
import { Radio } from '@base-ui/react/radio';
import { RadioGroup } from '@base-ui/react/radio-group';
import { Select as BaseSelect } from '@base-ui/react/select';
import { Switch as BaseSwitch } from '@base-ui/react/switch';
import { Check, ChevronsUpDown, type LucideIcon, Minus } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';

const INPUT =
  'h-7.5 w-full min-w-0 rounded-md border border-line-strong bg-canvas px-2.5 -outline-offset-1 data-invalid:border-bad';

export function TextInput({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return <BaseField.Control spellCheck={false} autoComplete="off" {...rest} className={classes(INPUT, className)} />;
}

interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  /** Puts the control beside its label, not under it. */
  inline?: boolean;
  children: ReactNode;
}

export function Field({ label, hint, error, inline, children }: FieldProps): ReactNode {
  const name = <BaseField.Label className="block w-fit font-medium">{label}</BaseField.Label>;
  const note = error ? (
    <BaseField.Error match className="text-sm text-bad">
      {error}
    </BaseField.Error>
  ) : (
    hint && <BaseField.Description className="text-sm text-faint">{hint}</BaseField.Description>
  );
  return inline ? (
    <BaseField.Root invalid={Boolean(error)} className="flex flex-wrap items-center gap-x-5 gap-y-1.5">
      <div className="min-w-0 flex-1">
        {name}
        {note}
      </div>
      {children}
    </BaseField.Root>
  ) : (
    <BaseField.Root invalid={Boolean(error)} className="flex min-w-0 flex-col gap-1.5">
      {name}
      {children}
      {note}
    </BaseField.Root>
  );
}

interface ToggleProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** Takes its name from the label or the field around it. */
export function Switch({ checked, onChange }: ToggleProps): ReactNode {
  return (
    <BaseSwitch.Root
      checked={checked}
      onCheckedChange={(value) => onChange(value)}
      className="flex h-4 w-7 shrink-0 rounded-full bg-faint/55 p-0.5 outline-offset-1 data-checked:bg-accent"
    >
      <BaseSwitch.Thumb className="size-3 rounded-full bg-on-accent shadow-card transition-transform data-checked:translate-x-3" />
    </BaseSwitch.Root>
  );
}

export function Checkbox({
  checked,
  onChange,
  label,
  mixed,
  ...data
}: ToggleProps & { label: string; mixed?: boolean; 'data-row'?: boolean }): ReactNode {
  return (
    <BaseCheckbox.Root
      {...data}
      checked={checked}
      indeterminate={mixed}
      onCheckedChange={(value) => onChange(value)}
      aria-label={label}
      className="relative grid size-3.5 shrink-0 place-items-center rounded-sm border border-faint/70 text-on-accent outline-offset-1 before:absolute before:-inset-2 data-checked:border-accent data-checked:bg-accent data-indeterminate:border-accent data-indeterminate:bg-accent"
    >
      <BaseCheckbox.Indicator>
        {mixed ? <Minus className="size-3" strokeWidth={3} /> : <Check className="size-3" strokeWidth={3} />}
      </BaseCheckbox.Indicator>
    </BaseCheckbox.Root>
  );
}

interface ChoiceProps<Value extends string> {
  value: Value;
  options: { value: Value; label: string; icon?: LucideIcon }[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ value, options, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <BaseSelect.Root items={options} value={value} onValueChange={(next) => next && onChange(next)}>
      <BaseSelect.Trigger className={classes(INPUT, 'flex items-center justify-between gap-2')}>
        <BaseSelect.Value className="truncate" />
        <ChevronsUpDown className="text-faint" />
      </BaseSelect.Trigger>
      <BaseSelect.Portal>
        <BaseSelect.Positioner alignItemWithTrigger={false} sideOffset={4}>
          <BaseSelect.Popup className="popup min-w-(--anchor-width) p-1">
            {options.map((option) => (
              <BaseSelect.Item
                key={option.value}
                value={option.value}
                className="flex h-7 cursor-default items-center justify-between gap-3 rounded-md px-2 outline-none data-highlighted:bg-selected"
              >
                <BaseSelect.ItemText>{option.label}</BaseSelect.ItemText>
                <BaseSelect.ItemIndicator>
                  <Check className="text-accent-ink" />
                </BaseSelect.ItemIndicator>
              </BaseSelect.Item>
            ))}
          </BaseSelect.Popup>
        </BaseSelect.Positioner>
      </BaseSelect.Portal>
    </BaseSelect.Root>
  );
}

export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value> & { label: string }): ReactNode {
  return (
    <div>
      <p className="mb-1.5 font-medium">{label}</p>
      <RadioGroup
        aria-label={label}
        value={value}
        onValueChange={(next) => onChange(next)}
        className="flex w-fit gap-0.5 rounded-lg border bg-inset p-0.5"
      >
        {options.map(({ icon: Icon, ...option }) => (
          <Radio.Root
            key={option.value}
            value={option.value}
            className="flex h-6.5 cursor-default items-center gap-1.5 rounded-md border border-transparent px-3 font-medium text-muted hover:text-ink data-checked:border-line-strong data-checked:bg-raised data-checked:text-ink data-checked:shadow-card"
          >
            {Icon && <Icon />}
            {option.label}
          </Radio.Root>
        ))}
      </RadioGroup>
    </div>
  );
}
