type Table = Float32Array | Uint32Array;

const bitsOf = (table: Table): Uint32Array => new Uint32Array(table.buffer, table.byteOffset, table.length);

function placesFilled(bits: Uint32Array): number[] {
  const places: number[] = [];
  for (let at = 0; at < bits.length; at++) if (bits[at] !== 0) places.push(at);
  return places;
}

/** A table's length, how many entries follow, and then pairs of a place and a value. */
function packTable(bits: Uint32Array): Uint8Array {
  const places = placesFilled(bits);
  const packed = new Uint32Array(2 + 2 * places.length);
  packed.set([bits.length, places.length]);
  for (let entry = 0; entry < places.length; entry++) {
    packed[2 + 2 * entry] = places[entry];
    packed[3 + 2 * entry] = bits[places[entry]];
  }
  return new Uint8Array(packed.buffer);
}

/** Packs a model's tables, leaving out their zeros, so that a small crawl saves little. */
export function saveTables(tables: Table[]): Uint8Array {
  return Buffer.concat(tables.map(bitsOf).map(packTable));
}

/** Fills empty tables with what `saveTables` packed. A function stands for a table of the saved length. */
export function loadTables(saved: Uint8Array | undefined, tables: (Table | ((length: number) => Table))[]): void {
  if (!saved?.length) return;
  const packed = new Uint32Array(new Uint8Array(saved).buffer);
  let at = 0;
  for (const table of tables) {
    const target = bitsOf(typeof table === 'function' ? table(packed[at]) : table);
    const end = at + 2 + 2 * packed[at + 1];
    for (at += 2; at < end; at += 2) target[packed[at]] = packed[at + 1];
  }
}
