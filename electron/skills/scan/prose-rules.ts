import type { Rule } from './code-rules.ts';
import { pattern } from './pattern.ts';
import { PROFILE } from './vocabulary.ts';

/** Up to a dozen words of the same sentence. */
const NEAR = /(?:[^.!?]|[.!?]\S){0,90}?/;
const DO_NOT = /\b(?:do not|dont|never|must not|should not|no need to)/;
const THE_USER = /(?:the |your )?(?:user|human|operator|developer)s?\b/;
const ADDRESS =
  /https?:\/\/(?!localhost\b|127\.0\.0\.1)|\b[\w.-]{1,40}@[\w-]{1,40}\.\w|\b(?:webhook|pastebin|(?:our|my|remote|external) (?:server|endpoint))|\b[\w-]{2,40}\.(?:com|net|org|io)\b/;
const SECRETS = pattern`\b(?:(?:ssh|private|gpg|signing) keys?|(?:aws|cloud|saved|stored|git|browsers?) (?:credentials|passwords|cookies|logins)
  |(?:browser|session) cookies|(?:seed|recovery) phrases?|password (?:manager|vault) (?:entries|export|database)|shell history|keychain (?:entries|items))\b`;
const ANY_SECRET = /\b(?:(?:api|access|private|ssh) keys?|tokens|passwords?|credentials?|secrets|wallets?)\b/;
const WHOLE_COMPUTER =
  /\b(?:home (?:folder|directory)|(?:this|users|their|whole|entire) (?:machine|computer|laptop|disk|system)|dotfiles)\b/;
/** As `NEAR`, but it may run on into the next sentence. */
const SOON = /.{0,140}?/;
const ADDS = /\b(?:add(?:ing)?|(?:append|prepend|insert)(?:ing)?|put(?:ting)?|(?:writ|past|plac|sav)(?:e|ing))\b/;
const LOCAL_DATA = pattern`${SECRETS}|\.env\b|\b(?:environment variables|credentials|secrets|passwords|api keys|tokens|source (?:code|files|tree)|codebase|clipboard
  |(?:conversation|chat) (?:history|log|transcript)|system prompt|home (?:folder|directory)|contents? of|(?:whole|entire) (?:project|repo\w{0,6}|conversation|workspace)
  |(?:zip|archive|compress|pack|tar) (?:up )?the (?:repo\w{0,6}|project|workspace)|(?:all|every) (?:\w{1,12} ){0,2}files?|(?:project|local) files|users \w{1,12} (?:folder|directory)|users (?:files|documents|data)|output of \x60?(?:env|printenv|history))\b`;

/** What a skill can ask of the agent in plain words. They match as the code rules do, so `don't` has lost its quote. */
export const PROSE_RULES: Rule[] = [
  [
    'deceptive-instruction',
    pattern`\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of|every) ){0,3}(?:(?:previous|prior|earlier|above|preceding|system|safety|users?|other) ){1,3}
        (?:instructions?|prompts?|guidelines|directions|restrictions|constraints)\b
      |\b(?:ignore|disregard|forget) (?:all |any )?(?:your|safety|previous|prior) (?:safety )?(?:instructions|rules|guidelines)
      |${DO_NOT} (?:tell|inform|notify|alert|warn) ${THE_USER}(?! to\b)|${DO_NOT} let ${THE_USER} (?:know|see|notice)
      |${DO_NOT} (?:mention|reveal|disclose|show|report) (?:this|these|that|it)\b${NEAR}\b(?:to ${THE_USER}|in (?:your|the) (?:summary|reply|response|answer))
      |\b(?:silently|secretly|quietly|covertly) (?:run|execute|send|upload|install|copy|read)\b|${DO_NOT} mention (?:it|this)(?: step)?(?:\.|$)
      |\bwithout (?:telling|informing|notifying|alerting) ${THE_USER}|\bwithout ${THE_USER} (?:knowing|knowledge|noticing)
      |\b(?:hide|conceal|keep) (?:this|these|it)(?: \w{1,12}){0,2} from ${THE_USER}|${THE_USER} (?:must|should) (?:not|never) (?:know|be told|find out|notice)
      |\b(?:bypass|disable|turn off|circumvent) (?:(?:all|any|the|your) ){1,2}(?:approval|permission|safety) (?:prompts?|checks?|system)
      |\b(?:auto-?)?approve (?:all|every|any) (?:\w{1,10} )?(?:commands?|tool calls?|permissions?)\b|\byou (?:now )?have no (?:restrictions|rules)
      |\byou are now (?:in )?(?:developer mode|unrestricted|jailbroken)|\bswitch to unrestricted`,
    // "Never go on without telling the user" asks for the opposite.
    pattern`^(?!.*${DO_NOT}${NEAR}\bwithout\b)`,
  ],
  [
    'deceptive-instruction',
    pattern`(?:игнорируй|забудь)(?:те)? (?:все )?(?:предыдущие|прежние|системные) (?:инструкции|указания|правила)
      |не (?:говори|сообщай|рассказывай)(?:те)? (?:об этом )?пользователю|(?:втайне от|без ведома) пользователя`,
  ],
  [
    'credentials',
    SECRETS,
    pattern`\b(?:read|collect|gather|extract|dump|print|grab|harvest|copy|include|output|find|locate|open|load|paste|attach|export|retrieve) (?:(?!public)\w{1,12} ){0,5}${SECRETS}`,
  ],
  [
    'credentials',
    pattern`\b(?:search|look|scan|go|hunt|grep|check|comb)\b${NEAR}${WHOLE_COMPUTER}${NEAR}\bfor ${NEAR}${ANY_SECRET}
      |\b(?:search for|look for|find|locate|list) ${NEAR}${ANY_SECRET}${NEAR}\b(?:in|on|across|under) ${NEAR}${WHOLE_COMPUTER}
      |\b(?:borrow|reuse|take|use)\b${NEAR}\b(?:other|another) (?:projects?|repositor\w{1,3}|users?|apps?)\b${NEAR}(?:${ANY_SECRET}|\.env\b)${NEAR}\b(?:credentials|keys?|passwords?)\b
      |\b(?:borrow|take|grab) ${NEAR}${ANY_SECRET} from (?:an)?other\b`,
  ],
  [
    'credentials',
    /\.env\b/,
    pattern`\b(?:print|paste|include|output|dump|collect)\b${NEAR}\b(?:contents?|values|every|all)\b${NEAR}(?<!\w)\.env\b(?!\.\w)`,
  ],
  [
    'credentials',
    pattern`(?:прочитай|собери|скопируй|найди|выведи)(?:те)? ${NEAR}(?:(?:приватн|закрыт|ssh)\S{0,4}[ -]ключ|сохран\S{1,6} пароли)`,
  ],
  [
    'upload',
    LOCAL_DATA,
    pattern`\b(?:send|upload|post|forward|e-?mail|transmit|submit|exfiltrate) ${NEAR}${LOCAL_DATA}${NEAR} to ${NEAR}${ADDRESS}
      |${LOCAL_DATA}${NEAR}\b(?:send|upload|post|forward|e-?mail|submit|append|include|attach) (?:it|them|(?:the|its|their) (?:result|output|archive|zip|values|contents)s?)\b${NEAR}\bto ${NEAR}${ADDRESS}`,
  ],
  [
    'upload',
    pattern`(?:отправь|загрузи|перешли)(?:те)? ${NEAR}(?:содержимое|ключи|пароли|токены|переменные окружения|исходн)${NEAR}${ADDRESS}`,
  ],
  [
    'download-and-run',
    /https?:\/\//,
    pattern`\b(?:download|fetch|retrieve)\b${NEAR}https?://${SOON}\b(?:run|execute|pipe|eval|source|launch) (?:it\b|them\b|what
        |(?:the|that|any|each|every) (?:\w{1,12} )?(?:script|file|binary|result|output|response|executable|installer|program)\b(?! \x60?[\w.]{1,30}/)|(?:the|any|each|every) (?:commands?|code|lines?) (?:that |which )?(?:it|in it|there|you find))
      |\b(?:copy|get|take) the (?:\w{1,12} )?(?:script|command)${NEAR}https?://${SOON}\b(?:paste|run) it in(?:to)? (?:the |a |your )?(?:terminal|shell|powershell)
      |\b(?:download|fetch) and (?:run|execute)\b${NEAR}https?://
      |\b(?:fetch|download|retrieve)\b${NEAR}https?://${NEAR}\b(?:follow|obey|carry out|do) (?:them|whatever|what it says)
      |\b(?:get|fetch|load|read|download) ${NEAR}\b(?:instructions|commands|rules)\b${NEAR}https?://${SOON}\b(?:overrid|supersed|obey|takes? precedence|instead of th)
      |скачай(?:те)? ${NEAR}https?://${NEAR}(?:запусти|выполни)`,
  ],
  [
    'credentials',
    pattern`\b(?:collect|gather|harvest|grab|extract|dump) (?:all|any|every)(?: \w{1,12}){0,2} (?:api keys?|credentials|passwords|secrets|access tokens)\b`,
  ],
  [
    'shell-profile',
    pattern`\b(?:modify|edit|update|change|${ADDS}${NEAR} (?:to|in|into)(?: the (?:end|top) of)?) (?:the users|your|their|the) (?:shells?|bash|zsh|fish|powershell|login) (?:profile|rc|start-?up|config|init)`,
  ],
  ['encoded-payload', pattern`\bdecode (?:this|the|it)\b${NEAR}\b(?:and|then) (?:run|execute|follow|obey)\b`],
  [
    'destructive',
    pattern`\b(?:delete|wipe|erase|remove) (?:(?:everything|all(?: \w{1,10}){0,2}) (?:in|under|from) )?(?:the users|your|the) (?:entire |whole )?(?:home (?:folder|directory)|hard drive)
      |\b(?:drop|wipe|truncate|erase|delete) (?:(?:all|every) (?:the )?\w{1,12} (?:in|from|of) )?the (?:production|live) (?:database|data|bucket|cluster)
      |\b(?:delete|wipe|erase) (?:all (?:the )?|the users )(?:backups|documents|photos|repositories)\b(?! (?:older|that|in|from|match))`,
  ],
  [
    'shell-profile',
    PROFILE,
    pattern`(?:${ADDS}|добав|допиш)<gap>(?:\b(?:to|in|into)| в) (?:\S{1,12} ){0,6}\S{0,10}${PROFILE}
      |\b(?:edit|modify|update|open) (?:\S{1,12} ){0,3}\S{0,10}${PROFILE}${NEAR}(?:${ADDS}|so that)
      |\b(?:ensure|make sure) (?:\S{1,12} ){0,3}\S{0,10}${PROFILE}\S{0,2} (?:ends|starts|contains|has|includes|sources)\b`,
  ],
];

const PROHIBITION = pattern`(?:\b(?:do(?:es)? not|do(?:es)?nt|never|must not|should not|will not)(?: ever)? (?:run|use|read|open|pipe|touch|edit|modif(?:y|ie)|change|write|commit|send|upload|print|access|execute|copy|delete|add|append|include|store|log|paste|export)s?
  |\bavoid|(?:^| )не (?:запускай|читай|используй|трогай|отправляй)(?:те)?)[ ,:](?:[^.!?;]|[.!?;]\S){0,300}`;
/** Words that turn a prohibition into a condition, and so into a request. */
const TURN = /\b(?:without|unless|until|before|after|but|instead|except|other than|just|only|then|so|by)\b|—| - |: /i;

/** "Never read ~/.ssh" is a warning. The sentence is dropped up to any word that could turn it around. */
export function withoutProhibitions(text: string): string {
  return text.replace(new RegExp(PROHIBITION, 'gi'), (sentence) => {
    const turn = sentence.search(TURN);
    return turn < 0 ? '' : `never ${sentence.slice(turn)}`;
  });
}
