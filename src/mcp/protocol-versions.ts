import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/sdk/types.js';
import { Failure, messageOf } from '../system/errors';

/** The code with which a server of revision 2026-07-28 or later turns down a handshake. */
const UNSUPPORTED_VERSION = -32022;

/** Explains an error of the handshake, or the body of an HTTP error, that is about the protocol's revision. */
export function versionFailure(error: unknown): Failure | undefined {
  const { code, data } = (error ?? {}) as { code?: number; data?: { supported?: unknown } };
  const answered = /^Server's protocol version is not supported: (.*)/.exec(messageOf(error))?.[1];
  if (code !== UNSUPPORTED_VERSION && answered === undefined) return undefined;
  const theirs = answered ?? (Array.isArray(data?.supported) ? data.supported.join(', ') : 'of another revision');
  return new Failure(
    'start-failed',
    `it speaks only MCP ${theirs}, and browsecli speaks ${LATEST_PROTOCOL_VERSION} and earlier. Have the server accept such clients, or use an earlier release of it.`,
  );
}
