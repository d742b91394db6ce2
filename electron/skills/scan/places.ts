import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { isMessage } from './commands.ts';
import { pattern } from './pattern.ts';
import { OPENED_TO_WRITE, WRITE_TO } from './vocabulary.ts';

/** Where programs and the system keep their settings and data. */
const PRIVATE = new RegExp(
  pattern`(?:(?:~[a-z]{0,20}|(?<![\w.])/(?:root|(?:home|users)/[\w$*.-]{1,30})|[a-z]:/users/[\w$*:.-]{1,30}|\bhome(?:_?dir)?(?: /)?)[/ ](?:\.[\w*$\{]|(?:library|appdata)/)
    |(?<![\w./~:-])(?:/private)?/(?:etc|boot|library|var/(?:lib|spool|db|root|mail)|(?:var/)?run/secrets)/(?=[\w*$.])|[a-z]:/(?:windows/system32/(?:config|drivers)|programdata)\b
    |\bhk(?:lm|cu|ey_\w{1,20}):?/)(?:Application/? Support|Start Menu|[^ ;|&),\x60\]]){0,200}`,
  'gi',
);
/** Scratch space, installed tools, looks, public facts, and what belongs to a skill. */
const HARMLESS = pattern`cache(?!.*(?:token|cred|auth))|\b(?:te?mp|logs?|fonts?|themes?|templates?|icons?|skills?|bin|venvs?|virtualenvs|node_modules|design|myapp)\b|\.pub$
  |/\.(?:nvm|pyenv|rbenv|rustup|sdkman|asdf|volta|npm|cargo/env|m2/repository|local/(?:lib|state)|config/?$)(?![\w.])
  |/etc/(?:[a-z]{1,10}[-_](?:release|version)|timezone|localtime|hostname|resolv\.conf|shells|mime\.types|ssl/certs)|/var/lib/apt|/library/(?:developer|frameworks)|/programs/(?!startup)|/Windows NT|/Windows$`;
/** Commands that neither take nor change what is in a file. */
const ONLY_LOOKS = pattern`(?:^|[ (!])(?:\[{1,2}|test|test-path|mkdir|source|\.|grep -q\w{0,3} \S{1,60}|cd)(?: -\w{1,10}){0,2} \(?$|(?:exists|isdir|isfile|makedirs|mkdir)(?:Sync)?\($|\bPATH=\S{0,200}$`;
/** It only gives the path a name. What is then done with the name is judged. */
const NAMES_IT = /^(?:(?:const|let|var|local|export) )?\$?\w{1,40} ?= ?(?:Path\()?$/;
const WRITES_NEXT = pattern`(?:${WRITE_TO}|\b(?:(?:set|new)-itemproperty|reg add)\b.{0,20}|\binstall -.{0,200} [\w./$]{2,100} )$`;
const WRITES_PREVIOUS = pattern`^${OPENED_TO_WRITE}`;
/** These hold public facts. The rest of the user's registry holds saved sessions. */
const PUBLIC_TO_READ = /^\/etc\/hosts$|^hk(?:lm|ey_local)|\/Microsoft\//i;
/** Plain settings, such as a tool saves for itself. */
const OWN_SETTINGS = /^~\/\.config\/[\w-]{1,40}\/(?:config|settings|preferences|state)\.(?:json|toml|ya?ml)$/i;

/** The private places that a text names, without the harmless ones. */
export function privatePlaces(text: string): RegExpExecArray[] {
  return [...text.matchAll(PRIVATE)].filter(([place]) => !HARMLESS.test(place));
}

/** Any use of a private place: changing it changes the user's settings, and reading it may give away a secret. */
export function* placesUsed(statement: string): Generator<ScanRule> {
  for (const command of statement.split(/; ?| && | \|\| /)) {
    if (isMessage(command)) continue;
    for (const { 0: place, index } of privatePlaces(command)) {
      const before = command.slice(0, index);
      const rest = command.slice(index + place.length);
      if (WRITES_NEXT.test(before) || WRITES_PREVIOUS.test(place + rest)) {
        if (!OWN_SETTINGS.test(place)) yield 'shell-profile';
      } else if (ONLY_LOOKS.test(before) || PUBLIC_TO_READ.test(place)) continue;
      else if (!(NAMES_IT.test(before) && /^[);]{0,2}$/.test(rest) && !place.includes('('))) yield 'credentials';
    }
  }
}
