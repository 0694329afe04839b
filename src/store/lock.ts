import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:net';
import { hashOf } from '../text/hash.js';
import { inUse } from './database.js';

/**
 * Keeps other processes and threads out of a folder, until it is unlocked or the process ends.
 *
 * LevelDB's own lock falls away when its process opens and closes the lock file, as a backup would, and whoever then opens
 * the database deletes the log that is being written. A socket in Linux's abstract namespace has no such flaw.
 */
export async function lock(realPath: string): Promise<() => void> {
  if (process.platform !== 'linux') return () => {};
  const { dev, ino } = statSync(realPath);
  const server = createServer((socket) => socket.destroy()).unref();
  // At its full length, since Node 20 pads a shorter name and later versions do not.
  server.listen({ path: `\0ontocrawl ${dev} ${ino} ${hashOf(realPath)}`.padEnd(108), exclusive: true });
  // Where sockets are forbidden, LevelDB's lock has to do.
  await once(server, 'listening').catch(({ code }) => code === 'EADDRINUSE' && Promise.reject(inUse()));
  return () => void server.close();
}
