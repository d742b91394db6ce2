import type { Script } from './npm-scripts.ts';
import type { PackageManager } from './package-manager.ts';
import { type Step, workOf } from './steps.ts';

const SAFE_FIXER =
  /^((eslint|oxlint|stylelint|next lint)( .*)? --fix|prettier( .*)? (--write|-w)|biome .*--(write|apply|fix))( |$)/;
const UNSAFE = / --(unsafe|apply-unsafe|fix-dangerously|fix-suggestions)/;

const toolOf = ({ line }: Step): string => line.split(' ')[0] ?? '';

/** The words that make a checking command fix what it finds, from its tool's name on. */
function fixingWords(step: Step): string[] | undefined {
  const { line, written } = step;
  const words = written.slice(step.words.indexOf(toolOf(step)));
  // Variables, pipes and redirections would not mean the same outside the script.
  if (words[0] !== toolOf(step) || written.some((word) => /^\w+=|[$<>%]/.test(word))) return undefined;
  if (/^eslint( |$)/.test(line)) return [...words, '--fix'];
  if (line.startsWith('prettier '))
    return [...words.filter((word) => !/^(--check|-c|--list-different|-l)$/.test(word)), '--write'];
  if (/^biome (check|lint|format|ci)( |$)/.test(line))
    return ['biome', words[1] === 'ci' ? 'check' : (words[1] ?? ''), ...words.slice(2), '--write'];
  return undefined;
}

/** The command that fixes what `check` finds: the project's own script for that, or else its tools' safe fixers. */
export function fixCommand(check: Script, scripts: Script[], manager: PackageManager): string | undefined {
  if (check.role !== 'lint' && check.role !== 'format' && check.role !== 'check') return undefined;
  const tools = new Set(workOf(check).map(toolOf));
  const stem = check.name.replace(/[:_-]check$|^check[:_-]/, '');
  const names = [
    stem,
    ...['fix', 'write'].flatMap((verb) => [`${stem}:${verb}`, `${stem}-${verb}`, `${verb}:${stem}`]),
    'fix',
  ];
  const own = scripts.find((script) => {
    const steps = workOf(script);
    const safe = steps.every(
      (step) => SAFE_FIXER.test(step.line) && !UNSAFE.test(step.line) && tools.has(toolOf(step)),
    );
    return names.includes(script.name) && steps.length > 0 && safe;
  });
  if (own) return manager.run(own.name);
  if (check.steps.some(({ words }) => words[0] === 'cd')) return undefined;
  const fixers = check.steps.map(fixingWords).filter((words) => words !== undefined);
  // A fixer exits non-zero when problems remain, which must not keep the next one from running.
  return (
    fixers.map((words) => manager.exec(words.join(' '))).join(manager.platform === 'win32' ? ' & ' : '; ') || undefined
  );
}
