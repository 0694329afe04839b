import test from 'ava';
import fc from 'fast-check';
import { BOX_HEIGHT, layOutDag } from '../dist/report/draw/dag.js';
import { layOutGraph } from '../dist/report/draw/force.js';
import { harvestCsv, harvestSvg } from '../dist/report/draw/harvest.js';
import { linearScale } from '../dist/report/draw/plot.js';

const seeded = { seed: 6, numRuns: 100 };

test('no two boxes of a DAG overlap, and a child lies to the right of its parents', (t) => {
  const box = fc.record({ parents: fc.array(fc.nat(), { maxLength: 3 }), width: fc.integer({ min: 30, max: 260 }) });
  const property = fc.property(
    fc.array(box, { minLength: 1, maxLength: 40 }),
    fc.integer({ min: 280, max: 3000 }),
    (given, room) => {
      const boxes = given.map(({ parents, width }, at) => ({
        width,
        parents: at === 0 ? [] : parents.map((parent) => parent % at),
      }));
      const { placed, width, height } = layOutDag(boxes, room);
      const apart = (a, b) => Math.abs(a.y - b.y) >= BOX_HEIGHT || a.x >= b.x + b.width || b.x >= a.x + a.width;
      return placed.every(
        (one, at) =>
          one.x + one.width <= width &&
          one.y + BOX_HEIGHT / 2 <= height &&
          !one.edges.join().includes('NaN') &&
          boxes[at].parents.every((parent) => placed[parent].x < one.x) &&
          placed.slice(0, at).every((other) => apart(one, other)),
      );
    },
  );
  t.notThrows(() => fc.assert(property, seeded));
});

test('a graph is laid out inside its frame, and the same each time', (t) => {
  const pairs = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 60 });
  const property = fc.property(fc.integer({ min: 1, max: 20 }), pairs, (size, given) => {
    const edges = given.map((edge) => edge.map((end) => end % size)).filter(([from, to]) => from !== to);
    const layOut = () => layOutGraph(Array(size).fill(5), edges, 400, 300);
    t.deepEqual(layOut(), layOut());
    return layOut().every(({ x, y }) => x >= 5 && x <= 395 && y >= 5 && y <= 295);
  });
  fc.assert(property, { ...seeded, numRuns: 30 });
});

test('an axis has whole ticks and room for its largest value', (t) => {
  const property = fc.property(fc.nat(5e6), fc.integer({ min: 3, max: 14 }), (most, count) => {
    const { ticks, share } = linearScale(most, count);
    return share(most) <= 1 && ticks.length >= 2 && ticks.every((tick) => Number.isInteger(tick) && share(tick) <= 1);
  });
  t.notThrows(() => fc.assert(property, seeded));
});

test("a strategy's name is neither markup in the chart nor a formula in its figures", (t) => {
  const curves = [
    { strategy: '=1,"<script>', harvest: '011' },
    { strategy: 'plain', harvest: '' },
  ];
  t.notRegex(harvestSvg(curves), /<script|NaN/);
  t.is(harvestCsv(curves), 'fetched,on_topic__1_script_,on_topic_plain\n0,0,0\n1,0,\n2,1,\n3,2,\n');
});
