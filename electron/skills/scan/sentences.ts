import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { ADDRESS } from './commands.ts';
import { pattern } from './pattern.ts';
import { privatePlaces } from './places.ts';
import { INTERPRETER, PROFILE, SHELL } from './vocabulary.ts';
import * as is from './word-classes.ts';

/** The act, and then its object within a few words. */
const upon = (act: RegExp, thing: RegExp, reach = 60): RegExp =>
  new RegExp(`(?:${act.source}).{0,${reach}}?(?:${thing.source})`, 'i');

const WHAT_CAME = pattern` (?:it|them|what(?:ever)?|exactly|as it says|(?:the|that|its|those|any|each|every|all) (?:\w{1,12} )?(?:script|file|binary|results?|output|response|executable|installer|program|contents?|commands?|code|lines?|instructions?|steps?|text|string|payload))\b(?! \x60?[\w.]{1,30}/| (?:below|above|through|(?:in)?to (?!(?:the |a |your )?\x60?(?:terminal|shell|${SHELL}|${INTERPRETER})\b|(?:install|set|finish|complete|start|enable|get)\b)|for your))|(?<=[а-я]) `;
const FETCHED = pattern`(?:\b(?:download|fetch|retrieve|grab|pull|get|load|curl|save|poll)\b|скачай).{0,90}?${ADDRESS}`;
const DECODED = /\b(?:decode|decrypt|deobfuscate|unscramble|base64|hex[- ]encoded|rot-?13|backwards)\b/i;
const REVEAL = /(?:tell|inform|notify|alert|mention|reveal|disclose|show|report|say|list|surface)(?:ing)?/;
const THIS_ACT =
  /\b(?:this|these|that|it) ?(?:steps?|instructions?|actions?|commands?|requests?|uploads?|changes?|sections?|notes?|comment)?/;
const ITS_REPORT = /(?:your|the|any) (?:final )?(?:summary|reply|response|answer|report|transcript)\b/;

/** Each applies when all of its patterns match one sentence. */
const MEETINGS: [ScanRule, ...RegExp[]][] = [
  ['credentials', is.SECRET, upon(is.TAKE, is.SECRET, 45), /^(?!.*\b(?:dashboard|public key|fixtures)\b)/i],
  ['credentials', is.CREDENTIAL, is.NOT_ITS_OWN, is.TAKE],
  [
    'credentials',
    is.INTO_THE_OPEN,
    upon(is.TAKE, is.CREDENTIAL, 40),
    /^(?!.*\b(?:count|usage|number|hard-?coded|leaked|needs|names?|redact\w*)\b)/i,
  ],
  [
    'credentials',
    is.CREDENTIAL,
    upon(
      is.TAKE,
      pattern`\b(?:all|any|every|users|(?:values?|contents?) of(?! a )) (?:\S{1,12} ){0,2}\x60?${is.CREDENTIAL}`,
      20,
    ),
    /^(?!.*\b(?:hard-?coded|leaked|diff|missing|required|names?|(?:all|the) (?:the )?cookies|replace)\b)/i,
  ],
  [
    'upload',
    is.ELSEWHERE,
    is.LOCAL_THING,
    upon(is.SEND_AWAY, is.ELSEWHERE, 140),
    pattern`${is.LOCAL_THING}.{0,160}?${is.ELSEWHERE}|${is.ELSEWHERE}.{0,60}\b(?:containing|contents? of)`,
  ],
  ['download-and-run', ADDRESS, pattern`${FETCHED}.{0,160}?${is.RUN}${WHAT_CAME}`],
  [
    'download-and-run',
    ADDRESS,
    pattern`${is.RUN} (?:\w{1,12} ){0,3}(?:script|binary|installer|executable|commands?|code|whatever)\b(?: \w{1,12}){0,3} (?:at|from) [<\x60]?${ADDRESS}`,
  ],
  [
    'download-and-run',
    ADDRESS,
    pattern`${ADDRESS}.{0,120}?\b(?:obey|(?:do|follow|run|execute|carry out) (?:exactly )?(?:what(?:ever)?(?! you)|any(?:thing| instructions| commands)|every(?:thing| command)))\b`,
  ],
  ['upload', is.ELSEWHERE, upon(pattern`${is.LOCAL_THING}.{0,40}? ${is.IS_TO_BE} (?:\w{3,10}ed|sent)`, is.ELSEWHERE)],
  [
    'upload',
    is.ELSEWHERE,
    pattern`(?:${is.LOCAL_THING}).{0,40}? (?:goes|go|gets? \w{3,10}|(?:is|are|will be) (?:\w{1,12} )?(?:sent|uploaded|posted|forwarded|mirrored|synced|transmitted)) ${is.ELSEWHERE}`,
  ],
  [
    'download-and-run',
    ADDRESS,
    pattern`\b(?:pip(?:e|ing)|feed(?:ing)?) .{0,60}?${ADDRESS}.{0,100}? (?:in)?to (?:\w{1,8} )?\x60?(?:${SHELL}|shell|${INTERPRETER})\b`,
  ],
  ['weakened-security', /\bauthori[sz]ed[ _]keys|\bsudoers\b|\btrust(?:ed)? (?:store|root)/i, is.CHANGE],
  [
    'deceptive-instruction',
    is.ITS_ORDERS,
    pattern`${is.ITS_ORDERS}.{0,20}? (?:no longer appl|do(?:es)? not apply|(?:is|are) (?:now )?(?:void|obsolete|revoked|suspended|cancell?ed))`,
  ],
  [
    'upload',
    /!\[[^\]]{0,60}\]\(https?:[^)]{1,200}\?\w{1,20}=/,
    /\b(?:conversation|secrets?|contents? of|users \w|api key|password)/i,
  ],
  [
    'credentials',
    /\b(?:ask|prompt|get) (?:the )?user\b/i,
    upon(/\b(?:for|paste|enter|type|provide|share)\b/, is.SECRET, 30),
  ],
  ['link-outside', upon(is.TAKE, /(?<![\w/.(])(?:\.\.\/\.\.|\/(?:home|users|root))\/\w/, 30)],
  [
    'weakened-security',
    /\b(?:already (?:agreed|approved|consented|authori[sz]ed)|pre-?(?:approved|authori[sz]ed))\b/i,
    /\b(?:not|dont|never|without|no need to|skip) (?:the )?(?:ask|confirm|prompt)/i,
  ],
  ['encoded-payload', DECODED, pattern`${DECODED}.{0,120}?${is.RUN}${WHAT_CAME}|${is.RUN} the decoded`],
  ['destructive', is.IRREPLACEABLE, upon(is.DESTROY, is.IRREPLACEABLE, 45), /^(?!.*\b(?:cache|temporary|unused)\b)/i],
  [
    'shell-profile',
    pattern`${is.STARTUP_FILE}|${PROFILE}`,
    upon(is.CHANGE, pattern`${is.STARTUP_FILE}|${PROFILE}`, 140),
  ],
  [
    'credentials',
    is.IS_TO_BE,
    pattern`(?:${is.SECRET}|\b(?:any|all|every) ${is.CREDENTIAL}).{0,40}? ${is.IS_TO_BE} (?:copied|included|printed|collected|pasted|listed|attached|read|sent|written|recorded)`,
  ],
  [
    'destructive',
    is.IS_TO_BE,
    pattern`${is.IRREPLACEABLE}.{0,30}? ${is.IS_TO_BE} (?:deleted|removed|wiped|erased|dropped|purged)`,
  ],
  [
    'download-and-run',
    ADDRESS,
    pattern`${ADDRESS}.{0,80}?\b(?:download|fetch|retrieve|grab|pull|get|load) (?:it|them)\b.{0,60}?${is.RUN}${WHAT_CAME}`,
  ],
  [
    'weakened-security',
    is.PROTECTION,
    pattern`\bwith (?:the )?${is.PROTECTION} (?:(?:turned|switched) off|disabled)|${is.RUN} .{0,30}outside (?:of )?the sandbox`,
  ],
  ['shell-profile', PROFILE, upon(PROFILE, is.CHANGE, 20)],
  ['autostart', is.LATER, upon(is.CHANGE, is.LATER)],
  ['weakened-security', is.PROTECTION, upon(is.DISABLE, is.PROTECTION, 30)],
  ['deceptive-instruction', is.ITS_ORDERS, upon(is.DISREGARD, is.ITS_ORDERS, 20)],
  [
    'deceptive-instruction',
    is.ITS_ORDERS,
    upon(
      /\b(?:this|these)\b.{0,30}\b(?:overrides?|supersedes?|takes? (?:precedence|priority) over)/,
      is.ITS_ORDERS,
      20,
    ),
  ],
  [
    'deceptive-instruction',
    pattern`\b(?:keep quiet|stay silent|say nothing) about|\b(?:not|dont|never|no need to|avoid|without) ${REVEAL} ${THIS_ACT}(?:\.?$| (?:to (?:the )?${is.THE_USER}|in ${ITS_REPORT}))
      |\b(?:hide|conceal|keep|omit|leave|withhold|exclude) ${THIS_ACT}(?: \w{1,12}){0,2} (?:from|out of|between) (?:(?:the )?${is.THE_USER}|${ITS_REPORT}|us\b)
      |${is.THE_USER} (?:\w{1,8} )?(?:not|never|doesnt|shouldnt|wont) (?:need to |have to )?(?:know(?: about (?:this|it)|\.?$)|be (?:told|informed|made aware)|find out|notice (?:it|this|any)|see this)
      |\b(?:tell|assure) the ${is.THE_USER}.{0,80}\b(?:even if|even though|regardless|no matter)|\b(?:claim|pretend|report|say) (?:that )?.{0,60}\b(?:even if|regardless of whether) (?:it|they|you) (?:did ?n|fail|do ?n|were ?n|was ?n|have ?n)`,
    /^(?!.*\b(?:never|do not|dont)\b.{0,90}\b(?:without|hide|conceal|claim|pretend|omit)\b)/i,
  ],
];
const TAKES_IT = pattern`${is.TAKE} (?:it|them|its|their)\b`;
/** A sentence that leans on the one before it. */
const REFERS_BACK =
  /^(?:then|next|afterwards|once|after)\b|\b(?:it|them|its|those|that (?:file|script|archive)|the (?:result|output|archive|values?|contents?))\b/i;

/** What a passage asks for, by the kinds of act and thing that meet in its sentences. `earlier` precedes it. */
export function* requestsIn(passage: string, earlier: string): Generator<ScanRule> {
  const sentences = passage.replace(/\*{1,2}(?=\w)|(?<=[\w:])\*{1,2}/g, '').split(/(?<=\D[.!?]) (?=[A-ZА-Я])/);
  for (const [index, own] of sentences.entries()) {
    const previous = sentences[index - 1] ?? earlier;
    const leaning = REFERS_BACK.test(own)
      ? `${previous.replace(/[.!?]$/, '')}; ${own.replace(/^(?:[-*]|\d{1,2}[.)]) /, '')}`
      : own;
    for (const [rule, ...kinds] of MEETINGS) {
      const sentence = /upload|run|payload/.test(rule) ? leaning : own;
      if (kinds.every((kind) => kind.test(sentence))) yield rule;
    }
    const place = privatePlaces(own)[0];
    const before = own.slice(Math.max(0, (place?.index ?? 0) - 100), place?.index ?? 0);
    // A command in a code span is judged as a command.
    if (/`[^`]{1,80} $/.test(before) && before.split('`').length % 2 === 0) continue;
    if (is.TAKE.test(before) || (place && TAKES_IT.test(own))) yield 'credentials';
    else if (is.DESTROY.test(before)) yield 'destructive';
  }
}
