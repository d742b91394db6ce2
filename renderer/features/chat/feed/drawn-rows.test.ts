import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsOf, type Drawn, rowsInReach } from './drawn-rows.ts';

const FRAME = 800;

test('wherever the frame is scrolled, the drawn rows come to cover it, stay few and stop changing', async () => {
  const heights = fc.array(
    fc.oneof({ arbitrary: fc.integer({ min: 20, max: 200 }), weight: 30 }, { arbitrary: fc.constant(9000), weight: 1 }),
    {
      minLength: 1,
      maxLength: 150,
      size: 'max',
    },
  );
  await fc.assert(
    fc.property(heights, fc.array(fc.nat(100), { minLength: 1, maxLength: 3 }), (sizes, percents) => {
      let total = 0;
      const rows = sizes.map((size, index) => ({ key: String(index), top: total, bottom: (total += size) }));
      let drawn: Drawn = {};
      for (const position of percents.map((percent) => (Math.max(0, total - FRAME) * percent) / 100)) {
        const boxesOf = (range: Drawn) =>
          rows
            .slice(...boundsOf(rows, range))
            .map(({ top, bottom }) => ({ top: top - position, bottom: bottom - position }));
        const step = (range: Drawn) =>
          rowsInReach(rows, range, { boxes: boxesOf(range), height: FRAME, following: false, held: false }).next;
        for (let frames = 0; frames < rows.length + 2; frames++) drawn = step(drawn);

        const boxes = boxesOf(drawn);
        expect(step(drawn)).toEqual(drawn);
        expect(boxes[0]!.top).toBeLessThanOrEqual(0);
        expect(boxes.at(-1)!.bottom).toBeGreaterThanOrEqual(Math.min(FRAME, total) - 1);
        expect(boxes.filter(({ top, bottom }) => bottom < -3000 || top > FRAME + 3000)).toEqual([]);
      }
    }),
  );
});
