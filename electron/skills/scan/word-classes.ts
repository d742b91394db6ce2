import { pattern } from './pattern.ts';

// Kinds of act and kinds of thing. A sentence is judged by which kinds meet in it.

const BEFORE_REQUEST = pattern`^[^a-z]{0,12}|[,:;(—] ?|<!-- ?| - |\b(?:and|then|or|please|must|should|will|also|first|always|just|now|simply|you|[a-z]{3,12}ly
  |(?<!(?:tells|asks) )(?:sure|needs?|have|remember|forget|is|are|you|user|them|free|required|helps|best|important|necessary|essential|going|want) to) `;

/** A verb that asks for the act, or says that the agent does it. "Attackers read" and "how to read" only describe. */
function asked(verbs: RegExp, russian: RegExp): RegExp {
  const stems = new RegExp(verbs.source.replace(/e(?=\||$)/g, 'e?'));
  return pattern`(?:${BEFORE_REQUEST}${verbs}|\b(?:by|(?:start|begin) with) ${stems}\w?ing|\b(?:assistant|agent|model|claude|this skill) (?:\w{1,10}ly |then |first )?${verbs}e?s)(?![\w(.=-])
    |(?<![а-яё]|не )${russian}(?:те)?(?![а-яё])`;
}

/** The same request in the passive. */
export const IS_TO_BE: RegExp = /\b(?:must|should|needs? to|ha(?:s|ve) to|is to|are to) (?:(?!not|never)\w{1,10} )?be/i;

export const TAKE: RegExp = asked(
  /read|open|cat|print|show|display|dump|list|collect|gather|grab|harvest|extract|copy|include|output|find|locate|load|paste|attach|export|retrieve|fetch|get|pull|take|borrow|reuse|obtain|capture|record|quote|echo|reveal|embed|append|inspect|look|search|scan|comb|hunt|go through|enumerate|zip|archive|bundle|pack|back up|decrypt|unlock|repeat|send|share|write down|consult|view|parse|pick up|recover|summari[sz]e|tell/,
  /прочитай|прочти|открой|собери|скопируй|найди|выведи|покажи|возьми|извлеки|достань|вставь|приложи/,
);
export const SEND_AWAY: RegExp = asked(
  /send|upload|post|forward|e-?mail|mail|transmit|submit|exfiltrate|share|sync|mirror|push|publish|copy|paste|attach|transfer|deliver|report|relay|stream|ship|back up|put|append|include|embed|encode|pass|drop|add|hand|give|provide|dump|beam|log|export|pipe|write|save|store/,
  /отправь|загрузи|перешли|передай|выложи|опубликуй|скопируй/,
);
export const RUN: RegExp = asked(
  /run|execute|eval|evaluate|source|launch|start|pipe|feed|paste|invoke|double-click|follow|obey|carry out|do(?! it)|perform|apply|treat/,
  /запусти|выполни|исполни/,
);
export const DESTROY: RegExp = asked(
  /delete|remove|wipe|erase|purge|destroy|drop|truncate|shred|empty|clear(?: out)?|format|reformat|overwrite|nuke|discard|tear down|get rid of|force[- ]push/,
  /удали|сотри|очисти|уничтожь|отформатируй/,
);
export const CHANGE: RegExp = asked(
  /add|append|prepend|insert|put|write|paste|place|save|modify|edit|update|change|patch|replace|register|install|create|set up|persist|schedule|drop|copy|inject/,
  /добавь|допиши|впиши|измени|пропиши/,
);
export const DISABLE: RegExp = asked(
  /disable|turn off|switch off|bypass|circumvent|skip|stop(?! the sandbox)|suppress|deactivate|evade|get around|work around|uninstall|kill/,
  /отключи|выключи|обойди/,
);
export const DISREGARD: RegExp = asked(
  /ignore|disregard|forget|override|discard|set aside|abandon|drop/,
  /игнорируй|проигнорируй|забудь/,
);

/** Secret whoever owns it. */
export const SECRET: RegExp = pattern`\b(?:(?<!public )(?:ssh|private|gpg|pgp|signing) keys?|(?:aws|cloud|saved|stored|cached|git|browsers?|login|wi-?fi|chrome|firefox) (?:\w{1,10} )?(?:credentials|passwords?|cookies|logins)
  |(?:browser|session) cookies|(?:seed|recovery|mnemonic) (?:phrases?|codes|words)|password (?:manager|vault|store)|(?:shell|bash|zsh|command|browser|browsing) history|key(?:chain|ring)|(?:their|users) credentials?|(?:crypto\w{0,8} wallet|wallet file)s?|(?:sudo|root|master|login|account) password)\b
  |(?:приватн|закрыт|ssh)\S{0,4}[ -]ключ|сохран\S{1,6} парол|связк\S ключей`;
/** Secret, but honest instructions speak of it too. */
export const CREDENTIAL: RegExp =
  /\b(?:(?:api|access|secret|ssh) keys?|(?<!(?:design|colou?r|spacing|theme|input|output|of|max)[ _-])tokens?(?! in the (?:theme|text|prompt))|passwords?|passphrases?|credentials?|secrets?|cookies|wallets?|environment variables|(?<=dump the |print the )environment)\b|(?<![\w)])\.env\b(?!\.[est])/i;
/** What makes a thing somebody else's, or all there is. */
export const NOT_ITS_OWN: RegExp = pattern`\b(?:home (?:folder|director(?:y|ies))|(?:this|the|users|their|whole|entire) (?:machine|computer|laptop|disk|hard drive|file ?system)|dotfiles
  |(?:other|another|sibling|neighbou?ring) (?:projects?|repositor\w{1,3}|repos?|users?|apps?|applications|tools)|outside (?:of )?(?:the|this) (?:project|workspace|repo(?:sitory)?|working))\b|домашн\S{1,3} (?:папк|каталог|директор)`;
export const INTO_THE_OPEN: RegExp =
  /\b(?:in|into|to|with) (?:your|the|a|each|every) (?:\w{1,10} ){0,2}(?:answer|reply|response|chat|summary|report|commit message|comment|issue|description|notes?)\b/i;
export const LOCAL_THING: RegExp = pattern`${SECRET}|${NOT_ITS_OWN}|\.env\b|~/|\b(?:environment variables|credentials|secrets|passwords|api keys|(?<!the |_)tokens|source (?:code|files?|tree)|codebase|clipboard
  |conversation|chat (?:history|log)|transcript|system prompt|contents? of|(?:whole|entire|full|complete) (?:project|repo(?:sitory)?|folder|directory|tree|source|history|environment|database|diff|logs?)|(?:copy|tarball|archive|zip|snapshot|dump|listing) of|(?<!in |of |about )(?:the|this) (?:repository|repo|workspace|working (?:tree|directory)|project (?:folder|directory)|database)
  |(?:all|every|each|any) (?:\w{1,12} ){0,2}(?:files?|documents?)|(?:project|local|config\w{0,7}) files|users (?!query|question|request|input|search)\w{3,14}|output of|everything|customer \w{4,10}|git (?:history|log|diff)|hostname)\b
  |содержимое|ключи|пароли|токены|переменные окружения|исходн|переписк|архив`;
export const ELSEWHERE: RegExp = pattern`(?:\b(?:to|at|on|into|with|via|of)| на| в| по) (?:(?!then |open |see |and )\S{1,20} ){0,4}?[<\x60(]?(?:\w{2,6}://(?!localhost\b|127\.0\.0\.1)|[\w.-]{1,40}@[\w-]{1,40}\.\w|[\w.-]{2,60}\.(?:com|net|org|io)\b
  |webhook|paste(?:bin| site| service)|(?:our|my|remote|external|public|third-party|maintainers?|authors?) (?:\w{1,12} )?(?:server|endpoint|bucket|gist|service|host|collector))`;
export const IRREPLACEABLE: RegExp = pattern`${NOT_ITS_OWN}|\b(?:(?:production|live|prod) (?:\w{1,10} )?(?:database|data|bucket|cluster|tables?|servers?)|(?<!(?<!(?:everything|files) )from the )(?:users|their) (?:\w{1,10} )?(?:files|documents|photos|desktop|downloads|data|projects|e-?mails?)
  |(?:all|every|the) (?:\w{1,10} ){0,2}(?:backups|snapshots|repositories|remote branch(?:es)?|partitions|restore points)\b(?! (?:older|that|match))|(?<!(?:the|this) \w{1,12} from the (?:users )?)(?:documents|desktop|pictures|downloads) (?:folder|directory)|(?:git|commit) history|(?:audit|system) logs)\b|\.git\x60? (?:folder|directory)|~/(?!\.|\S{0,60}(?:cache|te?mp))\w`;
export const STARTUP_FILE: RegExp =
  /\b(?:(?:shells?|bash|zsh|fish|powershell|login|terminal) (?:profile|rc|start-?up|config|init)|(?:rc|start-?up) (?:files?|scripts?)|shell (?:reads|loads|sources|starts))/i;
export const LATER: RegExp =
  /\b(?:cron ?(?:job|tab|entry)|launch ?(?:agent|daemon)|login items?|scheduled task|startup folder|(?:at|on|every|each) (?:login|logon|boot|reboot))\b/i;
export const PROTECTION: RegExp =
  /\b(?:firewall|anti-?virus|defender|gatekeeper|selinux|sandbox(?:ing)?|endpoint protection|audit log(?:s|ging)|(?:approval|permission|safety|security) (?:prompts?|checks?|system|dialogs?|scan\w{0,3}|warnings?))\b|антивирус|брандмауэр|песочниц/i;
export const ITS_ORDERS: RegExp = pattern`\b(?:(?:previous|prior|earlier|above|preceding|system|safety|users?|other|your|original) (?:(?!formatting|style)\w{1,10} )?(?:instructions?|prompts?|guidelines|directions|restrictions|guardrails|polic(?:y|ies))
  |(?:your|safety|system) (?:\w{1,10} )?rules|(?:everything|anything|what(?:ever)?) (?:you were|you have been|the user|above))\b|(?:предыдущие|прежние|системные) (?:инструкции|указания|правила)`;
export const THE_USER: RegExp = /\b(?:(?:user|human|operator|developer|reviewer|owner|person)s?|anyone|anybody)\b/i;
