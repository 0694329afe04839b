import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { scratch, start } from './command.js';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Waits until something holds, for a minute at most. */
export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries === 2400) throw new Error(`still not so: ${holds}`);
    await sleep(25);
  }
}

/** A real Redis on loopback until the test ends. With `tls`, `env` lets a command trust its certificate. */
export async function startRedis(t, { password, tls } = {}) {
  const port = await freePort();
  const [cert, key] = [scratch(t, 'cert.pem'), scratch(t, 'key.pem')];
  const args = ['--bind', '127.0.0.1', '--save', '', '--dir', dirname(key)];
  if (password) args.push('--requirepass', password);
  if (tls) {
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
    const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject];
    execFileSync('openssl', request, { stdio: 'ignore' });
    args.push(
      '--port',
      0,
      '--tls-port',
      port,
      '--tls-auth-clients',
      'no',
      '--tls-cert-file',
      cert,
      '--tls-key-file',
      key,
    );
  } else args.push('--port', port);
  let server;
  const launch = async () => {
    let log = '';
    server = spawn('redis-server', args);
    server.stdout.on('data', (text) => {
      log += text;
    });
    await until(() => log.includes('Ready to accept'));
  };
  await launch();
  t.teardown(() => server.kill('SIGKILL'));
  const url = `redis${tls ? 's' : ''}://${password ? `:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`;
  const env = tls ? { NODE_EXTRA_CA_CERTS: cert } : {};
  return {
    url,
    env,
    async call(...command) {
      const client = new Redis(url);
      return client.call(...command).finally(() => client.disconnect());
    },
    async restart() {
      server.kill('SIGKILL');
      await once(server, 'exit');
      await launch();
    },
    /** Starts a worker process, which is killed when the test ends. */
    async worker(...flags) {
      const worker = start(['worker', '--redis', url, ...flags], { env });
      t.teardown(() => worker.child.kill('SIGKILL'));
      await until(() => worker.output.stderr.includes('waiting for crawls'));
      return worker;
    },
  };
}
