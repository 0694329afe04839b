// A process that outlives a killed crawler and removes the browser's folders. Their names come on standard input,
// which ends when the crawler does. The browser leaves by itself then, but it may write a little on its way out.
import { rm } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const folders = (await text(process.stdin)).split('\0').filter(Boolean);
for (const pause of [200, 300, 500, 1000, 3000]) {
  await sleep(pause);
  await Promise.allSettled(folders.map((folder) => rm(folder, { recursive: true, force: true })));
}
