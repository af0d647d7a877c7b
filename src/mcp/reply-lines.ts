import { LineReader } from '../protocol/framing';
import { Failure } from '../system/errors';

/** The SDK's own reader copies all that it holds for each chunk. */
export function replyLines(): LineReader {
  return new LineReader(256 * 2 ** 20, new Failure('tool-error', 'A reply is larger than the limit of 256 MiB.'));
}
