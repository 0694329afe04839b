import { constants } from 'node:crypto';
import { isIP, type Socket } from 'node:net';
import { connect, createSecureContext, type TLSSocket } from 'node:tls';

// Like browsers, talk to old servers that lack RFC 5746; OpenSSL 3 alone would refuse them.
const secureContext = createSecureContext({ secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT });

/** Starts TLS on a connection. The certificate is checked whatever `NODE_TLS_REJECT_UNAUTHORIZED` says. */
export function startTls(socket: Socket, host: string): TLSSocket {
  const servername = isIP(host) ? undefined : host;
  return connect({ socket, host, servername, secureContext, rejectUnauthorized: true, ALPNProtocols: ['http/1.1'] });
}
