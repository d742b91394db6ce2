import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { agent, TestWorkspace } from '#e2e/support/workspace.ts';
import { answerUndo, undoInChat } from './chat-undo.ts';
import { eventsOf, openUndoRequests } from './log-queries.ts';

function open(files) {
  const bench = new TestWorkspace(temporaryProject(files));
  const log = { events: [], append: (event) => log.events.push(event) };
  const services = { workspace: bench.workspace, attended: true };
  const ask = async (id) => {
    await undoInChat(log, services, [id]);
    return openUndoRequests(log.events).at(-1).requestId;
  };
  const writeAndAsk = async (saved) => {
    const id = `set ${log.events.length}`;
    await bench.workspace.observe(agent(id), async () => bench.save(saved));
    return ask(id);
  };
  const conflicts = () => eventsOf(log.events, 'undo.done').flatMap((event) => event.conflicts);
  return {
    bench,
    ask,
    writeAndAsk,
    conflicts,
    answer: (requestId, undo) => answerUndo(log, services, requestId, undo),
  };
}

test('yes to every card on a file gives back the original, in any order', async () => {
  const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
  await fc.assert(
    fc.asyncProperty(order, async (indexes) => {
      const { bench, writeAndAsk, answer, conflicts } = open({ f: 'original\n' });
      const cards = [];
      for (const text of ['1\n', '22\n', '333\n']) cards.push(await writeAndAsk({ f: text, new: text }));
      for (const index of indexes) await answer(cards[index], true);
      expect([bench.read('f'), bench.read('new'), conflicts()]).toEqual(['original\n', null, []]);
    }),
    { numRuns: 12, examples: [[[0, 1, 2]]] },
  );
});

test('each answer counts for its own card, and a file on one card only does not wait', async () => {
  const { bench, writeAndAsk, answer } = open({ f: '1\n2\n3\n' });
  const first = await writeAndAsk({ f: 'one\n2\n3\n', only: 'x' });
  const second = await writeAndAsk({ f: 'one\n2\nthree\n' });
  await answer(first, true);
  expect(bench.read('only')).toBeNull();
  await answer(second, false);
  expect(bench.read('f')).toBe('1\n2\nthree\n');
});

test("a yes that met the agent's next write takes effect once that is undone", async () => {
  const { bench, ask, writeAndAsk, answer } = open({ f: 'original\n' });
  const first = await writeAndAsk({ f: '1\n' });
  const observation = await bench.workspace.startObserving(agent('later'));
  bench.save({ f: '22\n' });
  await answer(first, true);
  await observation.end();
  await answer(await ask('later'), true);
  expect(bench.read('f')).toBe('original\n');
});
