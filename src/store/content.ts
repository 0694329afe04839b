/** The bulky part of a page. */
export interface Content {
  text: string;
  /** The blocks of the text: see `outlineOf`. */
  outline: Int32Array;
  status: number;
  statusText: string;
  /** Names and values in turn, without cookies. */
  headers: string[];
  /** As received, still in its Content-Encoding. */
  body: Uint8Array;
}

const LENGTHS = 12;

/** Text is encoded into room that is surely enough, which spares measuring it first. */
const room = Buffer.allocUnsafeSlow(1 << 20);

/** The bytes, and the part of them that is the text. */
export function encodeContent(content: Content): { bytes: Uint8Array; text: Uint8Array } {
  const { outline, status, statusText, headers, body } = content;
  const head = JSON.stringify([status, statusText, headers]);
  const text =
    3 * content.text.length < room.length ? room.subarray(0, room.write(content.text)) : Buffer.from(content.text);
  const lengths = [outline.byteLength, Buffer.byteLength(head), text.length];
  // Not from Node's pool, so that it can be handed to another thread.
  const bytes = Buffer.allocUnsafeSlow(LENGTHS + lengths[0] + lengths[1] + lengths[2] + body.length);
  let at = 0;
  for (const length of lengths) at = bytes.writeUInt32LE(length, at);
  bytes.set(new Uint8Array(outline.buffer, outline.byteOffset, outline.byteLength), at);
  at += outline.byteLength;
  at += bytes.write(head, at);
  bytes.set(text, at);
  bytes.set(body, at + text.length);
  return { bytes, text: bytes.subarray(at, at + text.length) };
}

export function decodeContent(encoded: Uint8Array): Content {
  const bytes = Buffer.from(encoded.buffer, encoded.byteOffset, encoded.length);
  const headAt = LENGTHS + bytes.readUInt32LE(0);
  const textAt = headAt + bytes.readUInt32LE(4);
  const bodyAt = textAt + bytes.readUInt32LE(8);
  const [status, statusText, headers] = JSON.parse(bytes.toString('utf8', headAt, textAt));
  const outline = new Int32Array(new Uint8Array(bytes.subarray(LENGTHS, headAt)).buffer);
  const text = bytes.toString('utf8', textAt, bodyAt);
  return { text, outline, status, statusText, headers, body: bytes.subarray(bodyAt) };
}
