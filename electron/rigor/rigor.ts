import type { TurnEnding } from '#shared/domain/chat.ts';
import type { TaskOutcome } from '#shared/domain/rigor.ts';
import { eventsOf, openTurn, turnAwaitsUndo } from '../chat/log-queries.ts';
import type { ChatExtension, ChatScope } from '../chat/services.ts';
import type { Tool } from '../tools/tool.ts';
import { essentialsOf, instructionsFor } from './instructions.ts';
import { Journal, levelOf } from './journal/journal.ts';
import { describeStep, STAGE_OF_STEP, WORKING_STEPS } from './journal/next-step.ts';
import { installedIn, latestReview, reviewsSpent, rulesOf, standingVersion } from './journal/task.ts';
import { awaitUndoCards, buildsLack, isShortOfGreen, settleBuilds } from './review/readiness.ts';
import { creditRestores } from './review/restore.ts';
import { changedSince, touchedFiles } from './review/versions.ts';
import type { RigorServices } from './services.ts';
import { Installs } from './skills/installs.ts';
import { approachTool, ruleTool } from './tools/fix-tools.ts';
import { installSkillTool, readSkillTool } from './tools/install-tools.ts';
import { briefTool, criteriaTool, domainsTool } from './tools/planning-tools.ts';
import { referenceTool } from './tools/reference-tool.ts';
import { reviewTool } from './tools/review-tool.ts';
import { findSkillsTool, skipSkillsTool } from './tools/skill-tools.ts';

const PREPARATION_TOOLS = [
  domainsTool,
  findSkillsTool,
  installSkillTool,
  readSkillTool,
  skipSkillsTool,
  referenceTool,
  criteriaTool,
  briefTool,
];
const REVIEW_TOOLS = [reviewTool, ruleTool, approachTool];
const LISTED_PATHS = 20;
const SUBTASK_STEP =
  'Only the task that started you can see to that. Next: call attempt_completion {"result":"<WHAT YOU FOUND OUT>"}';

const isOn = (chat: ChatScope): boolean => levelOf(chat) !== 'off' && !chat.supervisor;

/** Where the result is only words, the user gets those that passed the review. */
function withAnswer(ending: TurnEnding, answer: string | undefined): TurnEnding | undefined {
  if (ending.kind !== 'completed' || !answer || ending.result.includes(answer)) return undefined;
  return { ...ending, result: `${ending.result}\n\n${answer}` };
}

/** Holds a chat's agent to the stages. */
export class Rigor implements ChatExtension {
  readonly #services: RigorServices;
  readonly #installs = new Map<string, Installs>();

  constructor(services: RigorServices) {
    this.#services = services;
    creditRestores(services.chats, services.chatServices.workspace.ledger);
  }

  /** Removes what the last holder left installed. Only the chats that have a folder are read. */
  async open(): Promise<void> {
    for (const id of await Installs.chatIds(this.#services)) {
      const chat = this.#services.chats.all.find((one) => one.id === id);
      // A folder that something still holds must not keep the project shut. The next start tries again.
      await (chat ? this.#cleanUp(new Journal(chat)) : new Installs(this.#services, id).remove()).catch(
        () => undefined,
      );
    }
  }

  /** What is left by now belongs to turns that wait for a card. */
  async dispose(): Promise<void> {
    const waiting = this.#services.chats.all.filter(({ id }) => this.#installs.has(id));
    await Promise.allSettled(waiting.map((chat) => this.#cleanUp(new Journal(chat))));
  }

  tools(chat: ChatScope): Tool[] {
    if (!isOn(chat)) return [];
    const desk = { services: this.#services, journal: new Journal(chat), installs: this.#installsOf(chat) };
    const needless = (tool: Tool): Tool => ({
      ...tool,
      unlisted: true,
      action: () => Promise.reject(desk.journal.refusal('light rigor has no such stage.')),
    });
    const preparation = PREPARATION_TOOLS.map((make) => make(desk));
    return [
      ...(levelOf(chat) === 'full' ? preparation : preparation.map(needless)),
      ...REVIEW_TOOLS.map((make) => make(desk)),
      ...desk.installs.serverTools,
    ];
  }

  instructions(chat: ChatScope): string | undefined {
    return isOn(chat) ? instructionsFor(new Journal(chat).task, levelOf(chat)) : undefined;
  }

  essentials(chat: ChatScope): string | undefined {
    return isOn(chat) ? essentialsOf(new Journal(chat).task, levelOf(chat)) : undefined;
  }

  writeBan(chat: ChatScope): string | undefined {
    const step = isOn(chat) ? new Journal(chat).step : undefined;
    if (!step || WORKING_STEPS.includes(step.kind)) {
      const inherited = chat.parent && this.writeBan(chat.parent);
      return inherited?.replace(/Next: .*/s, SUBTASK_STEP);
    }
    const until = STAGE_OF_STEP[step.kind] === 'fix' ? `the ${step.kind} is recorded` : 'the brief is accepted';
    return `Rigor allows no change to a file until ${until}. ${describeStep(step)}`;
  }

  async objection(chat: ChatScope, signal: AbortSignal): Promise<string | undefined> {
    if (!isOn(chat)) return undefined;
    const journal = new Journal(chat);
    await awaitUndoCards(this.#services, chat, signal);
    const lack = await this.#unreviewed(journal);
    if (lack) return `Refused: the task is not complete. ${lack}`;
    await settleBuilds(this.#services, signal);
    return buildsLack(this.#services)?.replace(/^These/, 'Refused: these');
  }

  async turnEnding(chat: ChatScope, ending: TurnEnding): Promise<TurnEnding | undefined> {
    const journal = new Journal(chat);
    if (chat.supervisor || (!isOn(chat) && journal.task.journal.length === 0)) return this.#forget(chat);
    const claims = ending.kind === 'completed' || ending.kind === 'replied';
    const done = claims && isOn(chat) && (await this.#isDone(journal, ending));
    const review = latestReview(journal.task);
    const answer = review && standingVersion(review).answer;
    const spent = !done && reviewsSpent(journal.task) >= this.#services.settings().rigorReviews;
    await this.close(chat, isOn(chat) ? (done ? 'completed' : spent ? 'exhausted' : 'unfinished') : 'dropped');
    if (done) return withAnswer(ending, answer);
    const unearned = claims && isOn(chat) && !(await this.#onlyPlans(journal));
    return unearned ? { kind: 'limit', failure: { code: 'rigorStagesLeft' } } : undefined;
  }

  async close(chat: ChatScope, outcome: TaskOutcome): Promise<void> {
    const journal = new Journal(chat);
    try {
      await this.#cleanUp(journal);
    } finally {
      journal.record({ kind: 'ended', outcome, rules: rulesOf(journal.task).length });
    }
  }

  /** Why the files as they are have not passed a review, worded for the model. */
  async #unreviewed({ task, step }: Journal): Promise<string | undefined> {
    const review = latestReview(task);
    if (step.kind !== 'complete' || !review) return describeStep(step);
    const changed = changedSince(
      standingVersion(review),
      await touchedFiles(this.#services.chatServices.workspace, task),
    );
    if (changed.length === 0) return undefined;
    return `These files have changed since the last review: ${changed.slice(0, LISTED_PATHS).join(', ')}. Next: call rigor_review {}`;
  }

  /** Only `attempt_completion` has waited for the builds. */
  async #isDone(journal: Journal, { kind }: TurnEnding): Promise<boolean> {
    if (turnAwaitsUndo(journal.chat.log.events) || (await this.#unreviewed(journal)) !== undefined) return false;
    const { builds } = this.#services;
    return kind === 'replied' ? builds.green : !builds.statuses.some(isShortOfGreen);
  }

  /** A turn that the user runs in Plan mode is not meant to reach a result. */
  async #onlyPlans({ chat, task }: Journal): Promise<boolean> {
    const events = openTurn(chat.log.events)?.events ?? [];
    const switches = eventsOf(events, 'assistant').flatMap(({ calls }) =>
      calls.flatMap(({ name, id }) => (name === 'switch_mode' ? id : [])),
    );
    const switched = eventsOf(events, 'tool.finished').some(
      ({ callId, status }) => status === 'ok' && switches.includes(callId),
    );
    return (
      chat.mode === 'plan' &&
      !switched &&
      (await touchedFiles(this.#services.chatServices.workspace, task)).length === 0
    );
  }

  #installsOf({ id }: ChatScope): Installs {
    const installs = this.#installs.get(id) ?? new Installs(this.#services, id);
    this.#installs.set(id, installs);
    return installs;
  }

  #forget({ id }: ChatScope): undefined {
    this.#installs.delete(id);
  }

  async #cleanUp(journal: Journal): Promise<void> {
    await this.#installsOf(journal.chat).remove();
    this.#forget(journal.chat);
    const names = installedIn(journal.task).map(({ id }) => id);
    if (names.length > 0) journal.record({ kind: 'removed', names });
  }
}
