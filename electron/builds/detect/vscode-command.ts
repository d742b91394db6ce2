import path from 'node:path';
import { isRecord } from '../../platform/json.ts';
import type { JobDefinition } from '../config/definitions.ts';
import { projectPath } from '../config/project-paths.ts';
import type { Folder } from './folder.ts';
import { type Fields, fieldsOf, listOf, textOf, wordsOf } from './json-file.ts';
import { readManifest } from './package-json.ts';
import { packageManager } from './package-manager.ts';
import { quote } from './shell-words.ts';

/** Variables that only the editor can fill: the open file, a prompt, a setting. */
const EDITOR_VARIABLE =
  /\$\{(file\w*|relativeFile\w*|lineNumber|columnNumber|selectedText|execPath|defaultBuildTask|(config|command|input|workspaceFolder):[^}]*)\}/;
const ENVIRONMENT_VARIABLE = /\$\{env:(\w+)\}/;

/** `workspace` is how the workspace's folder is written at the place where the text is used. */
function substitute(folder: Folder, text: string, workspace: string): string {
  return text
    .replace(/\$\{(workspaceFolder|workspaceRoot|cwd)\}/g, () => workspace)
    .replace(/\$\{(pathSeparator|\/)\}/g, folder.platform === 'win32' ? '\\' : '/')
    .replaceAll('${userHome}', folder.platform === 'win32' ? '${env:USERPROFILE}' : '${env:HOME}');
}

/** A folder that a task names, from the project root. Undefined when it is outside, or only the editor knows it. */
export function taskFolder(folder: Folder, typed: string): string | undefined {
  const text = substitute(folder, typed, '.');
  const relative = text.includes('${') ? undefined : projectPath(folder.absolute, text);
  return relative && folder.pathOf(relative);
}

function commandLine(folder: Folder, task: Fields, workspace: string): string {
  const windows = folder.platform === 'win32';
  const reference = (name: string): string => (windows ? `%${name}%` : `\${${name}}`);
  const basename = path.basename(folder.absolute);
  const asShell = (text: string): string =>
    text
      .replace(new RegExp(ENVIRONMENT_VARIABLE, 'g'), (_, name: string) => reference(name))
      .replaceAll('${workspaceFolderBasename}', () => quote(basename, folder.platform));
  const asText = (text: string): string =>
    text
      .replaceAll('${workspaceFolderBasename}', () => basename)
      .split(ENVIRONMENT_VARIABLE)
      .map((part, index) => (index % 2 === 1 ? `"${reference(part)}"` : part && quote(part, folder.platform)))
      .join('') || '""';

  const words = [task.command, ...listOf(task.args)].map((word, index, all) => {
    const value = wordsOf(isRecord(word) ? word.value : word);
    const typed = substitute(folder, value, workspace);
    // cmd.exe takes the slash in `./tool` for the start of an option.
    const text = windows && index === 0 ? typed.replace(/^\S+/, (program) => program.replaceAll('/', '\\')) : typed;
    // As in the editor, a shell task's words are the shell's to read, unless they hold a space and no quotes.
    const isShellText = all.length === 1 || /^\S+$|^(["']).*\1$/.test(text);
    return task.type !== 'process' && task.type !== undefined && !isRecord(word) && isShellText
      ? asShell(text)
      : asText(text);
  });
  return words.join(' ').trim();
}

/** What a task runs. Undefined when that cannot be known outside the editor. */
export async function taskCommand(
  folder: Folder,
  task: Fields,
): Promise<Pick<JobDefinition, 'command' | 'cwd' | 'env'> | undefined> {
  const options = fieldsOf(task.options);
  if (EDITOR_VARIABLE.test(JSON.stringify([task.command, task.args, options]))) return undefined;
  const cwd = taskFolder(folder, (task.type === 'npm' ? textOf(task.path) : undefined) ?? textOf(options.cwd) ?? '.');
  if (cwd === undefined) return undefined;
  const workspace = path.posix.relative(`/${cwd}`, `/${folder.dir}`) || '.';

  const variables = Object.entries(fieldsOf(options.env)).map(([name, value]): [string, string] => [
    name,
    // Only search paths are filled in: another variable may hold a key, and a definition is shown and saved.
    substitute(folder, wordsOf(value), folder.absolute).replace(
      /\$\{env:(\w*PATH|HOME|USERPROFILE)\}/gi,
      (_, other: string) => folder.variable(other.toUpperCase()) ?? '',
    ),
  ]);
  const own = variables.filter(([name, value]) => value !== `\${env:${name}}`);
  if (own.some(([, value]) => ENVIRONMENT_VARIABLE.test(value))) return undefined;
  const env = Object.fromEntries(own);

  if (task.type === 'npm') {
    const script = textOf(task.script);
    const manager = await packageManager(folder, await readManifest(folder).catch(() => undefined));
    return script && script !== 'install' ? { command: manager.run(script), cwd, env } : undefined;
  }
  const runsItself = task.type === undefined || ['shell', 'process', 'cppbuild'].includes(textOf(task.type) ?? '');
  const command = runsItself && task.command ? commandLine(folder, task, workspace) : '';
  return command ? { command, cwd, env } : undefined;
}
