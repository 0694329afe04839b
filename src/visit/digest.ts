import { hash } from 'node:crypto';
import type { Fingerprint } from '../url/identity.js';

/** Pages with the same digest say the same. */
export function digestOf(title: string, text: string): Fingerprint {
  const digest = hash('sha1', `${title}\n${text}`, 'buffer');
  return [digest.readInt32LE(0), digest.readInt32LE(4)];
}
