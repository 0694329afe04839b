import { messageOf } from '../errors.js';
import type { Failure, FailureReason } from './reply.js';

/** Carries a named failure through Node's sockets and agents, which pass on only errors. */
export class NetworkError extends Error {
  readonly reason: FailureReason;

  constructor(reason: FailureReason, detail: string) {
    super(detail);
    this.reason = reason;
  }
}

const UNTRUSTED_CHAIN = 'the certificate chain is incomplete, or its authority is unknown (see NODE_EXTRA_CA_CERTS)';

const DETAILS: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the server closed the connection',
  EPIPE: 'the server closed the connection',
  EHOSTUNREACH: 'no route to the host',
  ENETUNREACH: 'the network is unreachable',
  ETIMEDOUT: 'the connection timed out',
  HPE_HEADER_OVERFLOW: 'the headers are too large',
  CERT_HAS_EXPIRED: 'the certificate has expired',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'the certificate is self-signed',
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED_CHAIN,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED_CHAIN,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED_CHAIN,
  ERR_TLS_CERT_ALTNAME_INVALID: 'the certificate is for another host',
};

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Names the cause of any error from a socket, a request or the dialler. */
export function failureOf(error: unknown): Failure {
  if (error instanceof NetworkError) return { failure: error.reason, detail: error.message };
  const code = codeOf(error);
  // OpenSSL's messages are lines of internals; their codes read better.
  const protocolFault = /^ERR_SSL_(.+)/.exec(code)?.[1].toLowerCase().replaceAll('_', ' ');
  const detail = DETAILS[code] ?? protocolFault ?? (messageOf(error) || code);
  if (code.startsWith('HPE_')) return { failure: 'bad-reply', detail };
  return { failure: code === 'ETIMEDOUT' ? 'timeout' : 'connection', detail };
}
