import { type ClusterOptions, cluster } from '../index.js';
import { counted, print, printJson, table, warn } from './print.js';
import { SHAPE_NAMES, shapeCells } from './shape.js';

export async function run(folders: string[], { json, ...options }: ClusterOptions & { json?: boolean }): Promise<void> {
  const clustering = await cluster(folders, options);
  const { groups, crawls } = clustering;
  const notes = crawls.flatMap(({ warnings }) => warnings);
  if (json) {
    notes.forEach(warn);
    return printJson(clustering);
  }
  print([
    ...table([
      ['', 'head site', 'sites', ...SHAPE_NAMES],
      ...groups.flatMap(({ members, means }, at) => [
        ...(at > 0 ? [[]] : []),
        [`Group ${at + 1}`, `mean of ${counted(members.length, 'crawl')}`, '', ...shapeCells(means)],
        ...crawls
          .filter(({ group }) => group === at)
          .map(({ folder, head, sites, shape }) => [`  ${folder}`, head, sites, ...shapeCells(shape)]),
      ]),
    ]),
    ...notes.map((note, at) => `${at === 0 ? '\n' : ''}Note: ${note}.`),
  ]);
}
