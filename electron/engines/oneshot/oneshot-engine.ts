import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { TurnEnding } from '#shared/domain/chat.ts';
import { toFailure } from '#shared/domain/failure.ts';
import { AgentProcess, endOf, HELD_LENGTH } from '../acp/agent-process.ts';
import { latestMessage, writePrompt } from '../acp/briefing.ts';
import { failed, withLastWords } from '../acp/failures.ts';
import type { Launch } from '../acp/launch.ts';
import { Transcript } from '../acp/transcript.ts';
import { PATIENCE_WHILE_RUNNING, Watchdog } from '../acp/watchdog.ts';
import type { AgentHost, Engine, Turn } from '../engine.ts';

const PREFACE =
  'You run inside Greenloop, but without the tools that are named here. Use your own, ask nothing, and end by printing your answer. In Plan mode, the plan is that answer.';
/** Below what the system takes as one argument. cmd.exe takes no line break at all. */
const MAX_ARGUMENT_BYTES = process.platform === 'win32' ? 0 : 120_000;
const MAX_OUTPUT_MEGABYTES = 4;

async function argumentFor(prompt: string, cleanup: AsyncDisposableStack): Promise<string> {
  if (Buffer.byteLength(prompt) <= MAX_ARGUMENT_BYTES) return prompt.replaceAll('\0', '');
  const folder = await mkdtemp(path.join(tmpdir(), 'greenloop-prompt-'));
  cleanup.defer(() => rm(folder, { recursive: true, force: true }));
  const file = path.join(folder, 'prompt.md');
  await writeFile(file, prompt);
  return `Your task is in a file. Read all of it, and do what it says: ${file}`;
}

/** It cannot ask before it acts, so in Manual, where everything asks, the question is whether it may run at all. */
async function refusalToRun({ title }: Launch, host: AgentHost, transcript: Transcript): Promise<string | undefined> {
  if (host.mode !== 'manual') return undefined;
  const callId = transcript.call(`agent: ${title}`, { note: 'It reads, edits and runs commands without asking.' });
  const refusal = await host.permit(callId, { kind: 'foreign' });
  if (!host.context.signal.aborted) transcript.finish(callId, { status: 'ok', output: '' });
  return refusal;
}

async function runOnce(launch: Launch, turn: Turn, host: AgentHost): Promise<TurnEnding> {
  const agent = launch.title;
  const transcript = new Transcript(turn, host, launch.label);
  const refusal = await refusalToRun(launch, host, transcript);
  await using cleanup = new AsyncDisposableStack();
  const watchdog = cleanup.use(new Watchdog(turn));
  if (watchdog.ending) return watchdog.ending;
  if (refusal !== undefined) return { kind: 'blocked', result: refusal };

  const history = turn.history();
  const asked = history.slice(0, history.findLastIndex(({ type }) => type === 'user') + 1);
  if (latestMessage(asked)?.images?.length) transcript.note({ code: 'agentNoImages', params: { agent } });
  if (turn.tools.some(({ name }) => name === 'rigor_review'))
    transcript.note({ code: 'agentNoRigor', params: { agent } });
  const prompt = writePrompt({ instructions: `${PREFACE}\n${turn.instructions}`, history: asked, known: 0 });
  transcript.meter.read(prompt);
  const child = new AgentProcess(launch, await argumentFor(prompt, cleanup));
  child.stdin.end();

  let printed = 0;
  let tail = '';
  let lastPrinted = '';
  watchdog.patienceMs = () => launch.silenceMs * PATIENCE_WHILE_RUNNING;
  watchdog.onSilence = (seconds) => failed('agentStalled', { agent, seconds });
  child.stderr.on('data', () => watchdog.hear());
  child.stdout.on('data', (text: string) => {
    watchdog.hear();
    printed += text.length;
    lastPrinted = (lastPrinted + text).slice(-HELD_LENGTH);
    if (printed > MAX_OUTPUT_MEGABYTES * 1024 * 1024)
      return watchdog.end(failed('agentOverflow', { agent, limit: MAX_OUTPUT_MEGABYTES }));
    // By whole lines, so that neither a colour code nor a key is cut in two.
    const whole = tail + text;
    const end = whole.lastIndexOf('\n') + 1;
    tail = whole.slice(end);
    transcript.say('text', stripVTControlCharacters(whole.slice(0, end)));
  });

  const exit = child.exited.then(
    ({ code, how }): TurnEnding => (code === 0 ? { kind: 'replied' } : failed('agentExited', { agent, how })),
  );
  const ending = await watchdog.race(exit);
  await child.end();
  transcript.say('text', stripVTControlCharacters(tail));
  transcript.meter.endPrompt();
  transcript.close();
  const mask = (text: string): string => host.mask(text);
  // Many give their reason on stdout.
  const lastWords = child.lastWords(mask) || endOf(lastPrinted, mask);
  return ending.kind === 'failed' ? { ...ending, failure: withLastWords(ending.failure, lastWords) } : ending;
}

/** Takes turns with a command that gets the prompt as its last argument, and prints its answer. */
export function createOneshotEngine(launch: Launch): Engine {
  return {
    async takeTurn(turn) {
      try {
        return await turn.hosting((host) => runOnce(launch, turn, host));
      } catch (error) {
        return turn.signal.aborted ? { kind: 'stopped' } : { kind: 'failed', failure: toFailure(error) };
      }
    },
  };
}
