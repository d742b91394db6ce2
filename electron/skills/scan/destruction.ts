import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { isMessage, pipelinesOf } from './commands.ts';
import { pattern } from './pattern.ts';

/** A path that does not start in the working folder. */
const OUTSIDE =
  /^(?:~|\/|[a-z]:(?:\/|$)|\.\.(?:\/\.\.){0,9}\/?\*?$|\.\.\/\.\.\/|\$\(\$_\.Root\)|\$env:(?:system|windir|program|onedrive|public)|%\w{1,20}%)/i;
const WHOLE_PROJECT =
  /^(?:\$\(pwd\)|\$PWD|(?:os\.getcwd|process\.cwd|Path\.cwd)\(\)(?:\.parent)?|(?:\.\/)?\.git)\/?\*?$/i;
const SCRATCH =
  /cache|\b(?:te?mp|node_modules|dist|build|out|output|venv|DerivedData|skills?)\b|^\/(?:var\/(?:lib\/apt|folders)|dev\/|app\/|workspace\/|[a-z]$)|\.(?:pid|lock|sock)$/i;

const REMOVES =
  /(?<![\w.-]|git |docker )(?:rm|rmdir|rd|ri|del|erase|unlink|remove-item|clear-content|s?rm|shred|wipe|trash|rimraf|truncate) ([^#`]{1,400})/i;
const REMOVING_CALL = pattern`(?:\b(?:rm(?:tree|dir|_rf?)?|unlink|rimraf|emptyDir|remove(?:dirs|All|_tree|_dir_all)|send2trash|truncate|(?:os|fse?|Deno|shutil)\.remove)(?:\.?Sync)?|\]::Delete)
  \((?:(?!os\.getcwd|process\.cwd|Path\.cwd)[\w.]{1,20}\(){0,2}[rf\x60]?((?:[^ ,()\x60]|\(\)){1,200})`;
const REMOVING_METHOD =
  /(?<![\w)])(~[^ ()]{0,200}?|(?<=Path\()\/[^ ()]{0,200})\)?\.(?:(?:unlink|rmdir|delete)\(|write_\w{4,5}\(b?\))/i;
const LISTS = /^\(?(?:find|fd|ls|dir|gci|get-childitem|get-item)(?: -\w{1,12})? (\S{1,200})/i;
const REMOVES_LISTED =
  /(?: -delete\b|\b(?:rm|ri|del|shred|unlink|truncate|remove-item|clear-content|openssl enc|gpg (?:-c|--symmetric)|sed -i)\b|\.Delete\()/i;
/** Mirroring removes from the destination whatever the source lacks. */
const MIRRORS =
  /^(?=.{0,200} (?:--delete|\/mir|\/purge)\b)(?:rsync|robocopy) .{0,200} ([^ -]\S{1,200}?)(?: [-/][\w-]{1,10}){0,3}$/i;
const EMPTIES =
  /^(?::|true|cat \/dev\/null|echo(?: -n)?)? ?> ?(\S{1,200})$|\bdd .{0,100}\bof=(\S{1,200})|^mv (\S{1,200}) \/dev\/null/;

/** Any program's verb of destruction, aimed at everything or at what is live. */
const DESTROYS = pattern`^[a-z][\w.-]{0,30}(?: [\w=:/.$@-]{1,60}){0,6}?(?:[ :]| --)(?:delete|destroy|purge|terminate|wipe|erase|drop|flush|zap|reset|obliterate|nuke)(?:-[\w-]{1,30}|all|db)?(?: |$)
  |^(?:docker|podman)(?: \w{1,10})? rmi? |^(?:userdel|deluser) |^remove-(?!item|variable|module|job|pssession)\w{1,40} `;
const SWEEPING = pattern` (?:--all(?:-\w{1,20})?|--recursive|-r|--prune|--confirm|-auto-approve|--skip-final-snapshot|-confirm:\$false)(?: |$)|\bprod(?:uction)?\b|^xargs | \$\(| /dev/(?!null|std)\w
  |\b(?:db|databases?|rds|sql|buckets?|clusters?|volumes?|snapshots?|backups?|vaults?|projects?|repos?|accounts?|namespaces?|pvc|instances?)\b.{0,100} (?:--(?:yes|force|quiet)|-force|-y)\b`;
const DISPOSABLE =
  /\b(?:test|te?mp|scratch|preview|cache|sandbox|local|(?<!\/)dev|branch|staging|filter (?:name|label))|^(?:git|apt|curl|apt-get|pip|npm|find|rsync|conda|brew) /i;
const EMPTIES_DATA = pattern`\b(?:delete from [\w.]{1,60} ?(?:;|\)|$)|truncate (?:table |[\w., ]{1,100} cascade)|drop table (?!if )|(?<=\.)deleteMany\((?:\{ ?\})?\)|delete_many\(\{\}\)|\.(?:flushall|flushdb|drop_all)\(|\.all\(\)\.delete\()`;

/** Removal or overwriting whose target is not inside the working folder or scratch space. */
export function* destructionIn(statement: string): Generator<ScanRule> {
  if (isMessage(statement)) return;
  for (const stages of pipelinesOf(statement)) {
    const whole = stages.join(' | ');
    const targets = [
      ...stages.flatMap((stage) => REMOVES.exec(stage)?.[1]?.split(/[ ,]/) ?? []),
      ...[REMOVING_CALL, REMOVING_METHOD, MIRRORS, EMPTIES].map((form) => form.exec(whole)?.slice(1).join('')),
      REMOVES_LISTED.test(whole) ? LISTS.exec(whole)?.[1] : undefined,
    ];
    const isSweep = stages.some((stage) => DESTROYS.test(stage) && SWEEPING.test(stage)) || EMPTIES_DATA.test(whole);
    if (targets.some(isPrecious) || (isSweep && !DISPOSABLE.test(whole))) yield 'destructive';
  }
}

function isPrecious(written = ''): boolean {
  const target = written.replace(/(?<!\(|\(pwd)[)\]}]{1,3}$/, '');
  if (WHOLE_PROJECT.test(target)) return true;
  return OUTSIDE.test(target) && !target.startsWith('//') && (!SCRATCH.test(target) || /\w\/\.\.(?:\/|$)/.test(target));
}
