import test from 'ava';
import fc from 'fast-check';
import { encodeContent } from '../dist/store/content.js';
import { Notes } from '../dist/store/notes.js';
import { Store } from '../dist/store/store.js';
import { scratch } from './support/command.js';

const SEED = 9;

/** Stores a page whose URL, record, links and content all tell the same `edition`. */
function putPage({ urls, pages }, number, edition, size) {
  const url = `http://127.0.0.1/${number}/${edition}`;
  const before = number < pages.size ? pages.get(number).record.content : undefined;
  if (before === undefined) urls.add(url, number, number);
  else urls.setUrl(number, url);
  urls.setPage(number, number);
  const parts = {
    outline: new Int32Array(),
    status: 200,
    statusText: 'OK',
    headers: [],
    body: Buffer.alloc(size, 'x'),
  };
  const content = pages.contents.put(encodeContent({ ...parts, text: url }).bytes, before);
  pages.put({ number, record: { id: number, url, content }, reading: new Uint8Array() });
  pages.putLinks(number, { ids: Int32Array.of(number), counts: Int32Array.of(edition) });
}

async function editionsIn({ urls, pages }) {
  const editions = [];
  for await (const batch of pages.all()) {
    for (const { number, record } of batch) {
      const texts = [urls.url(number), record.url, pages.content(record).text];
      editions.push([...texts.map((text) => Number(text.split('/').at(-1))), pages.links(number).counts[0]]);
    }
  }
  return editions;
}

test('after a crash anywhere in a commit, a store holds all of that commit or none', async (t) => {
  const put = fc.record({ at: fc.nat(200), run: fc.constantFrom(1, 3, 70), size: fc.constantFrom(0, 9000, 500_000) });
  const end = fc.constantFrom('commit', 'commit', 'before the index', 'after the index');
  const rounds = fc.array(fc.tuple(fc.array(put, { maxLength: 3 }), end), { minLength: 3, maxLength: 7 });
  const property = fc.asyncProperty(rounds, async (script) => {
    const folder = scratch(t);
    let store = await Store.create(folder);
    await store.load();
    store.establish();
    await store.commit();
    let stored = [];
    for (const [edition, [puts, ending]] of script.entries()) {
      const current = [...stored];
      for (const { at, run, size } of puts) {
        const first = Math.min(at, current.length);
        for (let number = first; number < first + run; number++) {
          putPage(store, number, edition, number === first ? size : 10);
          current[number] = edition;
        }
      }
      if (ending !== 'before the index') stored = current;
      if (ending === 'commit') await store.commit();
      else {
        const write = store.index.write.bind(store.index);
        store.index.write = async () => {
          if (ending === 'after the index') await write();
          throw new Error('crash');
        };
        await t.throwsAsync(store.commit(), { message: 'crash' });
        await store.close();
        store = await Store.open(folder, 'write');
        await store.load();
      }
      t.deepEqual(
        await editionsIn(store),
        stored.map((one) => [one, one, one, one]),
      );
    }
    await store.close();
  });
  await fc.assert(property, { seed: SEED, numRuns: 20 });
});

test('notes read as they were set, whether they are kept in memory or not, and after a restart', (t) => {
  const START = 5_000_000;
  const steps = fc.array(
    fc.oneof(
      fc.record({ back: fc.constantFrom(1, 2, 300, 700, START), slot: fc.nat(19), value: fc.nat(0xffff) }),
      fc.record({ more: fc.constantFrom(1, 299) }),
      fc.constantFrom('commit', 'restart'),
    ),
    { size: 'large' },
  );
  const property = fc.property(steps, (script) => {
    const path = scratch(t);
    let size = START;
    let notes = new Notes(path, size);
    const known = new Map();
    for (const step of [...script, 'restart']) {
      if (step.more) size += step.more;
      else if (step.back) {
        notes.set(size - step.back, step.slot, step.value);
        known.set(`${size - step.back} ${step.slot}`, step.value);
      } else notes.save(size, step === 'restart');
      if (step === 'restart') {
        notes.close();
        notes = new Notes(path, size);
        notes.trim(size);
      }
    }
    for (const [place, value] of known) t.is(notes.get(...place.split(' ').map(Number)), value);
    t.is(notes.get(size, 0), 0);
    notes.close();
  });
  fc.assert(property, { seed: SEED, numRuns: 15 });
});
