const WORD_BYTES = 8;

/** An account's bytes as whole numbers, for a pool whose quotes come from an SDK. The last is filled up with zeros. */
export function toWords(bytes: Buffer): bigint[] {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / WORD_BYTES) * WORD_BYTES);
  return Array.from({ length: padded.length / WORD_BYTES }, (_, at) => padded.readBigUInt64LE(at * WORD_BYTES));
}

export function fromWords(words: readonly bigint[]): Buffer {
  const bytes = Buffer.alloc(words.length * WORD_BYTES);
  words.forEach((word, at) => bytes.writeBigUInt64LE(word, at * WORD_BYTES));
  return bytes;
}
