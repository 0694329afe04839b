import type { RequestOptions } from 'node:http';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import type { Route } from './dial.js';

export const MAX_HEADER_BYTES = 65_536;

/** Drops the header lines that browsers pass over, and that even Node's lenient parser refuses. */
function mendHead(head: string): string {
  const [status, ...lines] = head.replace(/^\s+/, '').split(/\r?\n/);
  const fields = lines.map((line) => /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)/.exec(line)).filter((field) => field !== null);
  const isLength = ([, name]: string[]): boolean => name.toLowerCase() === 'content-length';
  const lengths = new Set(fields.filter(isLength).map(([, , value]) => value.trim()));
  const kept = fields.filter((field) => !isLength(field)).map(([, name, value]) => `${name}:${value}`);
  // With no length that can be believed, the body ends when the connection does.
  const [length] = lengths;
  if (lengths.size === 1 && /^\d{1,15}$/.test(length)) kept.push(`Content-Length: ${length}`);
  return [status.replace(/^http\/[\d.]+\s+/i, 'HTTP/1.1 '), ...kept, '', ''].join('\r\n');
}

/** A connection for one request, on which the head of the reply arrives mended. */
function mended(socket: Socket): Duplex {
  const stream = new Duplex({
    read: () => {},
    write: (chunk, _encoding, done) => socket.write(chunk, done),
    destroy: (error, done) => {
      socket.destroy();
      done(error);
    },
  });
  let head: string | undefined = '';
  socket.on('data', (chunk: Buffer) => {
    if (head === undefined) return stream.push(chunk);
    head += chunk.toString('latin1');
    const end = /[^\r\n]\r?\n\r?\n/.exec(head);
    if (!end && head.length <= MAX_HEADER_BYTES) return;
    stream.push(end ? mendHead(head.slice(0, end.index + 1)) + head.slice(end.index + end[0].length) : head, 'latin1');
    head = undefined;
  });
  socket.on('end', () => {
    if (head) stream.push(head, 'latin1');
    stream.push(null);
  });
  socket.on('error', (error) => stream.destroy(error));
  return Object.assign(stream, { remoteAddress: socket.remoteAddress });
}

/** The same route for a server whose headers are malformed. It costs a connection a request. */
export function withMendedHead(route: Route): RequestOptions {
  return {
    ...route,
    agent: undefined,
    createConnection: (options, done) =>
      route.agent.createConnection(options, (error, socket) => done(error, error ? socket : mended(socket as Socket))),
  };
}
