const ALPHABET = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const ZERO_DIGIT = ALPHABET.charCodeAt(0);
const PAIR = 58 ** 2;
/** A limb is four digits, and a chunk three bytes. Their products add up exactly as doubles. */
const LIMB = PAIR ** 2;
/** A signature has this many of each, and an address half as many. */
const MOST = 22;

/**
 * Row n holds each chunk's contribution to limb n. Both count from the least significant; chunks below n contribute
 * nothing.
 */
const WORTH = Float64Array.from({ length: MOST * MOST }, (_, at) =>
  Number(((1n << BigInt(24 * (at % MOST))) / BigInt(LIMB) ** BigInt(Math.floor(at / MOST))) % BigInt(LIMB)),
);
const DIGIT_PAIRS = Uint16Array.from(
  { length: PAIR },
  (_, value) => (ALPHABET.charCodeAt(Math.floor(value / 58)) << 8) | ALPHABET.charCodeAt(value % 58),
);
const chunks = new Float64Array(MOST);
const text = Buffer.alloc(4 * MOST);
const textView = new DataView(text.buffer, text.byteOffset);

/** An address or a signature in base58. bs58 divides for each digit of each byte, which was most of a trade's decoding. */
export function base58At(data: DataView, offset: number, length: 32 | 64): string {
  const count = length === 64 ? MOST : MOST / 2;
  for (let chunk = 0; chunk < count - 1; chunk++)
    chunks[chunk] = data.getInt32(offset + length - 3 * chunk - 4) & 0xffffff;
  chunks[count - 1] = length === 64 ? data.getUint8(offset) : data.getUint16(offset);

  let start = text.length;
  for (let place = 0, carry = 0; place < count; place++) {
    let sum = 0;
    for (let chunk = place; chunk < count; chunk++)
      sum += (chunks[chunk] as number) * (WORTH[place * MOST + chunk] as number);
    sum += carry;
    carry = Math.floor(sum / LIMB);
    const limb = (sum - carry * LIMB) | 0;
    const high = (limb / PAIR) | 0;
    start -= 4;
    textView.setInt32(start, ((DIGIT_PAIRS[high] as number) << 16) | (DIGIT_PAIRS[limb - high * PAIR] as number));
  }

  // There is one leading zero digit for each leading zero byte.
  while (text[start] === ZERO_DIGIT) start++;
  for (let at = offset; at < offset + length && data.getUint8(at) === 0; at++) start--;
  return text.toString("latin1", start);
}
