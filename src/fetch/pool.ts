import { Agent, type ClientRequest, type ClientRequestArgs } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';

const MAX_IDLE_SOCKETS = 128;
const IDLE_LIFE = 15_000;

/** Bounds the sockets that wait for another request, in number and in time. Node bounds them only per host. */
export class IdleSockets {
  /** Oldest first. */
  readonly #since = new Map<Duplex, number>();
  readonly #sweeper = setInterval(() => this.#trim(), IDLE_LIFE / 3).unref();

  add(socket: Duplex): void {
    this.#since.set(socket, performance.now());
    if (this.#since.size > MAX_IDLE_SOCKETS) this.#trim();
  }

  delete(socket: Duplex): void {
    this.#since.delete(socket);
  }

  close(): void {
    clearInterval(this.#sweeper);
  }

  #trim(): void {
    const stale = performance.now() - IDLE_LIFE;
    for (const [socket, since] of this.#since) {
      if (since > stale && this.#since.size <= MAX_IDLE_SOCKETS) return;
      this.#since.delete(socket);
      socket.destroy();
    }
  }
}

export type Connect = (host: string, port: number) => Promise<Socket>;

/** Keep-alive connections that were all made in one way, so that none is reused under another's rights. */
export class Pool extends Agent {
  /** Hosts whose headers have needed mending, so that their further pages are not asked for twice. */
  readonly sloppyHosts = new Set<string>();
  readonly #connect: Connect;
  readonly #idle: IdleSockets;

  constructor(connect: Connect, idle: IdleSockets) {
    super({ keepAlive: true });
    this.#connect = connect;
    this.#idle = idle;
  }

  override createConnection(
    { host, port }: ClientRequestArgs,
    done: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    this.#connect(String(host), Number(port)).then(
      (socket) => {
        socket.once('close', () => this.#idle.delete(socket));
        done(null, socket);
      },
      done as (error: Error) => void,
    );
  }

  /** Node keeps the socket only if the result is true, although its types say that there is none. */
  override keepSocketAlive(socket: Duplex): unknown {
    this.#idle.add(socket);
    return super.keepSocketAlive(socket);
  }

  override reuseSocket(socket: Duplex, request: ClientRequest): void {
    this.#idle.delete(socket);
    super.reuseSocket(socket, request);
  }

  /** Makes the next request to a host open a new connection. */
  dropIdle({ host, port }: ClientRequestArgs): void {
    for (const [name, sockets = []] of Object.entries(this.freeSockets)) {
      if (name.startsWith(`${host}:${port}:`)) for (const socket of sockets) socket.destroy();
    }
  }
}
