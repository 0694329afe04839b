import test from 'ava';
import fc from 'fast-check';
import { crawl, pages, resume } from 'ontocrawl';
import { Frontier } from '../dist/frontier/frontier.js';
import { Gate } from '../dist/frontier/gate.js';
import { Database } from '../dist/store/database.js';
import { Table } from '../dist/store/table.js';
import { Urls } from '../dist/store/urls.js';
import { scratch } from './support/command.js';
import { collect, graphSite, pathsOf, tree } from './support/crawl.js';
import { reply, serve } from './support/site.js';

const SEED = 4;

test('in any order of failures, re-scoring and restarts, the best allowed link is next and none is lost', async (t) => {
  const database = await Database.open(scratch(t), false);
  t.teardown(() => database.close());
  const hosts = fc.array(fc.record({ delay: fc.constantFrom(0, 10, 1000), width: fc.integer({ min: 1, max: 3 }) }), {
    minLength: 4,
    maxLength: 4,
  });
  const links = fc.array(fc.record({ host: fc.nat(3), score: fc.nat(10) }), { minLength: 1, maxLength: 40 });
  const steps = fc.array(
    fc.tuple(
      fc.constantFrom('lease', 'lease', 'lease', 'done', 'fail', 'overload', 'score', 'wait', 'restart'),
      fc.nat(999),
    ),
    { size: 'large' },
  );
  const property = fc.property(hosts, links, steps, (limits, found, script) => {
    const urls = new Urls(database, database);
    for (const [id, { host, score }] of found.entries()) {
      urls.add(`http://${host}.test/${id}`, id, id);
      urls.setHost(id, host);
      urls.setPriority(id, score / 10);
    }
    const waiting = new Set(found.keys());
    const earliest = limits.map(() => 0);
    let [now, leased, gates, frontier] = [0, [], [], undefined];
    const restart = () => {
      const pauses = gates.map(({ pausedUntil }) => pausedUntil);
      gates = limits.map(({ delay, width }, host) =>
        Object.assign(new Gate(delay, width, now), { pausedUntil: pauses[host] ?? 0 }),
      );
      frontier = new Frontier(urls, (host) => [gates[host]]);
      for (const id of leased.splice(0)) waiting.add(id);
      for (const id of waiting) frontier.put(id);
    };
    const lease = () => {
      const id = frontier.peek(now);
      const allowed = [...waiting].filter((one) => gates[urls.host(one)].opensAt <= now);
      if (id < 0) return t.deepEqual(allowed, []);
      const host = urls.host(id);
      t.true(waiting.delete(id) && allowed.every((one) => urls.priority(one) <= urls.priority(id)));
      t.true(now >= earliest[host] && leased.filter((one) => urls.host(one) === host).length < limits[host].width);
      earliest[host] = now + limits[host].delay;
      frontier.remove(id);
      leased.push(id);
      gates[host].enter();
      gates[host].sent(now);
    };
    const end = (how, pick) => {
      const [id] = leased.splice(pick % leased.length, 1);
      if (id === undefined) return;
      const host = urls.host(id);
      if (how === 'overload') {
        gates[host].narrow();
        gates[host].pausedUntil = Math.max(gates[host].pausedUntil, now + pick);
        earliest[host] = Math.max(earliest[host], now + pick);
      }
      if (how !== 'done' && waiting.add(id)) frontier.put(id);
      gates[host].leave();
      frontier.reopen(gates[host]);
    };
    restart();
    for (const [step, pick] of script) {
      if (step === 'lease') lease();
      else if (step === 'wait') now += pick;
      else if (step === 'restart') restart();
      else if (step !== 'score') end(step, pick);
      else {
        const id = pick % found.length;
        urls.setPriority(id, pick / 999);
        if (waiting.has(id)) frontier.put(id);
      }
    }
    for (let round = 0; round < 2 * found.length; round++, now += 2000) {
      lease();
      end('done', 0);
    }
    t.deepEqual([frontier.size, waiting.size], [0, 0]);
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
});

test('in any order of failures and interruptions, a crawl keeps its budget and then finds every page', async (t) => {
  const graph = graphSite(tree(24));
  const faults = fc.array(fc.constantFrom('none', 'none', 'none', 'error', 'reset', 'interrupt'), {
    minLength: 30,
    maxLength: 40,
  });
  const property = fc.asyncProperty(
    faults,
    fc.integer({ min: 2, max: 20 }),
    fc.integer({ min: 1, max: 6 }),
    async (script, maxPages, perHost) => {
      let controller;
      let asked = 0;
      const site = await serve(t, (path) => {
        const fault = path === '/robots.txt' ? 'none' : script[asked++];
        if (fault === 'interrupt') controller.abort();
        return { error: reply(500), reset: ({ socket }) => socket.destroy() }[fault] ?? graph(path);
      });
      const out = scratch(t);
      const toItsEnd = async (begin) => {
        controller = new AbortController();
        const summary = await begin(controller.signal).run();
        return summary.stopped === 'interrupted' ? toItsEnd((signal) => resume(out, { signal })) : summary;
      };
      t.like(await toItsEnd((signal) => crawl(site.url('/0'), { out, maxPages, perHost, signal })), {
        tried: maxPages,
      });
      asked = script.length;
      await toItsEnd((signal) => resume(out, { maxPages: 0, signal }));
      t.deepEqual(pathsOf(await collect(pages(out))), Array.from({ length: 24 }, (_, n) => `/${n}`).sort());
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 4, endOnFailure: true });
});

test('after a crash between any two commits, a table holds every row as it was last journaled', async (t) => {
  const ROWS = 1500;
  const change = fc.record({
    row: fc.nat(ROWS - 1),
    run: fc.constantFrom(1, 1, 100),
    value: fc.integer(),
    hint: fc.boolean(),
  });
  const steps = fc.array(fc.oneof(change, change, fc.record({ blocks: fc.nat(3) }), fc.constant('crash')), {
    size: 'large',
    maxLength: 60,
  });
  const property = fc.asyncProperty(steps, fc.boolean(), async (script, whole) => {
    const folder = scratch(t);
    let database = await Database.open(folder, false);
    let table = new Table(database, ROWS);
    let stored = Array(ROWS).fill(0);
    let current = [...stored];
    await table.load(true);
    for (const step of [...script, 'crash']) {
      if (step === 'crash') {
        await database.close();
        database = await Database.open(folder, false);
        table = new Table(database, ROWS);
        await table.load(whole);
        t.is(
          stored.findIndex((value, row) => table.get(row, 0) !== value),
          -1,
        );
        table = new Table(database, ROWS);
        await table.load(true);
        current = [...stored];
      } else if ('blocks' in step) {
        table.save(step.blocks);
        database.seal();
        await database.write();
        stored = [...current];
      } else {
        for (let row = step.row; row < Math.min(ROWS, step.row + step.run); row++) {
          table.set(row, step.hint ? 1 : 0, step.value);
          if (step.hint) continue;
          table.journal(row);
          current[row] = step.value;
        }
      }
    }
    await database.close();
  });
  await fc.assert(property, { seed: SEED, numRuns: 25 });
});
