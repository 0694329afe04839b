type Table = Float32Array | Uint32Array;

const bitsOf = (table: Table): Uint32Array => new Uint32Array(table.buffer, table.byteOffset, table.length);

/** Packs a model's tables, leaving out their zeros, so that a small crawl saves little. */
export function saveTables(tables: Table[]): Uint8Array {
  const sources = tables.map(bitsOf);
  let filled = 0;
  for (const source of sources) for (let at = 0; at < source.length; at++) if (source[at] !== 0) filled++;
  // For each table: its length, how many entries follow, and then pairs of a place and a value.
  const packed = new Uint32Array(2 * (tables.length + filled));
  let end = 0;
  for (const source of sources) {
    const header = end;
    end += 2;
    for (let at = 0; at < source.length; at++) {
      if (source[at] === 0) continue;
      packed[end++] = at;
      packed[end++] = source[at];
    }
    packed.set([source.length, (end - header) / 2 - 1], header);
  }
  return new Uint8Array(packed.buffer);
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
