import { pages } from '../index.js';
import { write } from './print.js';

export async function run(folder: string, { all }: { all?: boolean }): Promise<void> {
  for await (const page of pages(folder, { all })) if (!(await write(`${JSON.stringify(page)}\n`))) break;
}
