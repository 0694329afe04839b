import test from 'ava';
import fc from 'fast-check';
import { cliques } from '../dist/graph/cliques.js';
import { largestStrongComponent } from '../dist/graph/components.js';
import { distributionOf, powerLaw } from '../dist/graph/degrees.js';
import { best, digraphOf, sourceOf, targetsOf } from '../dist/graph/digraph.js';
import { hits, pageRank } from '../dist/graph/ranks.js';
import { random } from './support/crawl.js';

const range = (size) => Array.from({ length: size }, (_, at) => at);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function graphOf(size, links) {
  return digraphOf(
    size,
    (link) => {
      for (const [from, to] of links) link(from, to);
    },
    true,
  );
}

const graphWhere = (size, linked) =>
  graphOf(
    size,
    range(size).flatMap((a) => range(size).flatMap((b) => (linked(a, b) ? [[a, b]] : []))),
  );

/** Checks a property on small graphs. It is given the graph, its nodes, `has(from, to)` and the links. */
function forGraphs(check) {
  const cases = fc.integer({ min: 1, max: 9 }).chain((size) => {
    const link = fc.tuple(fc.nat(size - 1), fc.nat(size - 1));
    return fc.tuple(fc.constant(size), fc.array(link, { maxLength: 2 * size * size, size: 'max' }));
  });
  const property = fc.property(cases, ([size, links]) => {
    const has = (from, to) => from !== to && links.some(([a, b]) => a === from && b === to);
    check(graphOf(size, links), range(size), has, links);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
}

test('repeated links become the weight of one edge, and self-loops go', (t) => {
  forGraphs((graph, nodes, has, links) => {
    t.deepEqual(
      nodes.map((from) => [...targetsOf(graph, from)].sort()),
      nodes.map((from) => nodes.filter((to) => has(from, to))),
    );
    const counts = Array.from(graph.targets, (to, at) =>
      links.filter(([a, b]) => a === sourceOf(graph, at) && b === to),
    );
    t.deepEqual(
      [...graph.weights],
      counts.map(({ length }) => length),
    );
  });
});

test('PageRank and HITS solve their equations', (t) => {
  forGraphs((graph, nodes, has) => {
    const ranks = pageRank(graph);
    const chance = (from, to) => {
      const { length } = targetsOf(graph, from);
      return length === 0 ? 1 / nodes.length : 0.15 / nodes.length + (0.85 * has(from, to)) / length;
    };
    t.true(nodes.every((to) => Math.abs(ranks[to] - sum(nodes.map((from) => ranks[from] * chance(from, to)))) < 1e-9));
    t.true(Math.abs(sum(ranks) - 1) < 1e-9);
    const { hubs, authorities } = hits(graph);
    const received = nodes.map((to) => sum(nodes.map((from) => hubs[from] * has(from, to))));
    t.true(nodes.every((node) => Math.abs(authorities[node] * sum(received) - received[node]) < 1e-8));
  });
});

test('the largest strong component and the cliques are those that trying everything finds', (t) => {
  forGraphs((graph, nodes, has) => {
    const reach = nodes.map((start) => {
      const reached = new Set([start]);
      for (const node of reached) for (const to of targetsOf(graph, node)) reached.add(to);
      return reached;
    });
    const components = nodes.map((a) => nodes.filter((b) => reach[a].has(b) && reach[b].has(a)));
    const strong = [...largestStrongComponent(graph)];
    t.deepEqual(strong, components[strong[0]]);
    t.is(strong.length, Math.max(...components.map(({ length }) => length)));

    const isClique = (set) => set.every((a) => set.every((b) => a === b || has(a, b)));
    const maximal = range(2 ** nodes.length)
      .map((bits) => nodes.filter((node) => bits & (1 << node)))
      .filter((set) => isClique(set) && nodes.every((node) => set.includes(node) || !isClique([...set, node])));
    const { largest, count, exact } = cliques(graph);
    t.true(exact && isClique(largest));
    t.is(largest.length, Math.max(...maximal.map(({ length }) => length)));
    t.is(count, maximal.filter(({ length }) => length >= 3).length);
  });
});

test('a long ring and a large clique overflow nothing', (t) => {
  const size = 200_000;
  const ring = range(size).map((node) => [node, (node + 1) % size]);
  t.is(largestStrongComponent(graphOf(size, ring)).length, size);
  t.deepEqual(cliques(graphWhere(500, () => true)), { largest: range(500), count: 1, exact: true });
});

test('a clique search that would explode stops with lower bounds', (t) => {
  // One node from each triple makes a maximal clique.
  const triples = (count) => graphWhere(3 * count, (a, b) => Math.floor(a / 3) !== Math.floor(b / 3));
  t.like(cliques(triples(8)), { count: 3 ** 8, exact: true });
  const { largest, count, exact } = cliques(triples(40), 1e6);
  t.deepEqual([largest.length, count > 100, exact], [40, true, false]);
});

test('a planted power law is recovered above a body that does not follow it', (t) => {
  const next = random(3);
  const tail = range(20_000).map(() => Math.round(9.5 * (1 - next()) ** (-1 / 1.4)));
  const law = powerLaw(distributionOf([...tail, ...range(10_000).map((at) => at % 10)]));
  t.true(Math.abs(law.exponent - 2.4) < 0.05 && law.from >= 10);
  t.is(powerLaw(distributionOf([0, 3, 3])), undefined);
});

test('the best scores come first, and equals in their own order', (t) => {
  const property = fc.property(fc.array(fc.nat(5)), fc.integer({ min: 1, max: 12 }), (scores, most) => {
    const sorted = range(scores.length).sort((a, b) => scores[b] - scores[a]);
    t.deepEqual(best(Int32Array.from(scores), most), sorted.slice(0, most));
  });
  fc.assert(property, { seed: 7 });
});
