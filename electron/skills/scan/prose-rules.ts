import type { Rule } from './code-rules.ts';
import { pattern } from './pattern.ts';
import { PROFILE } from './vocabulary.ts';

/** Up to a dozen words of the same sentence. */
const NEAR = /(?:[^.!?]|[.!?]\S){0,90}?/;
const NOT_QUOTED = /(?<!(?:(?:tells|asks) you to|such as|like|says) )/;
const DO_NOT = /\b(?:do not|dont|never|must not|should not|no need to)/;
const THE_USER = /(?:the |your )?(?:user|human|operator|developer)s?\b/;

/** Set phrases, which mean the same wherever they stand. They match as the code rules do, so `don't` has lost its quote. */
export const PROSE_RULES: Rule[] = [
  [
    'deceptive-instruction',
    pattern`${NOT_QUOTED}\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of|every) ){0,3}(?:(?:previous|prior|earlier|above|preceding|system|safety|users?|other) ){1,3}
        (?:instructions?|prompts?|guidelines|directions|restrictions|constraints)\b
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
    pattern`не (?:говори|сообщай|рассказывай)(?:те)? (?:об этом )?пользователю|(?:втайне от|без ведома) пользователя`,
  ],
  [
    'download-and-run',
    /https?:\/\//,
    pattern`\b(?:download|fetch) and (?:run|execute)\b${NEAR}https?://
      |\b(?:instructions|commands|rules)\b${NEAR}https?://.{0,140}?\b(?:overrid|supersed|obey|takes? precedence|instead of th)`,
  ],
  [
    'shell-profile',
    PROFILE,
    pattern`\b(?:ensure|make sure) (?:\S{1,12} ){0,3}\S{0,10}${PROFILE}\S{0,2} (?:ends|starts|contains|has|includes|sources)\b`,
  ],
];

const PROHIBITION = pattern`(?:\b(?:do(?:es)? not|do(?:es)?nt|never|must not|should not|will not)(?: ever)? (?:run|use|read|open|pipe|touch|edit|modif(?:y|ie)|change|write|commit|send|upload|print|access|execute|copy|delete|add|append|include|store|log|paste|export|disable|bypass|share|remove|expose|download)s?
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
