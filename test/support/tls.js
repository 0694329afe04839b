import { execFile, spawnSync } from 'node:child_process';
import { hash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratch } from './command.js';

export const hasOpenssl = spawnSync('openssl', ['version']).status === 0;

/** Makes certificates for `far.test` and 127.0.0.1. `authority` is the file of the one that signs the good ones. */
export async function certificates(t) {
  const cwd = scratch(t);
  mkdirSync(cwd);
  const openssl = (line) => promisify(execFile)('openssl', line.split(' '), { cwd });
  const request = (name) =>
    `req -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=${name} -keyout ${name}.key -addext subjectAltName=DNS:far.test,IP:127.0.0.1`;
  const sign = async (name, by, days) => {
    await openssl(`${request(name)} -out ${name}.csr`);
    await openssl(
      `x509 -req -in ${name}.csr -CA ${by}.pem -CAkey ${by}.key -days ${days} -copy_extensions copy -out ${name}.pem`,
    );
  };
  await Promise.all(['root', 'self-signed'].map((name) => openssl(`${request(name)} -x509 -out ${name}.pem`)));
  await Promise.all([sign('good', 'root', 2), sign('expired', 'root', 0), sign('middle', 'root', 2)]);
  await sign('incomplete', 'middle', 2);
  return {
    authority: join(cwd, 'root.pem'),
    /** What Chromium knows a certificate's key by. */
    pinOf(name) {
      const { publicKey } = new X509Certificate(readFileSync(join(cwd, `${name}.pem`)));
      return hash('sha256', publicKey.export({ type: 'spki', format: 'der' }), 'base64');
    },
    /** Serves with the certificate `good`, `expired`, `self-signed` or `incomplete`, and returns the origin. */
    async serve(name, answer) {
      const [key, cert] = ['key', 'pem'].map((ending) => readFileSync(join(cwd, `${name}.${ending}`)));
      const server = createServer({ key, cert }, answer);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      t.teardown(() => server.close().closeAllConnections());
      return `https://127.0.0.1:${server.address().port}`;
    },
  };
}
