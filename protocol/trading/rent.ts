/** The lamports a byte that rent has cost, and the sizes that it is charged on, each with its 128 bytes of overhead. */
const RATES = [6_960n, 6_333n];
const VOLUME_ACCOUNT_BYTES = 265n;
const TOKEN_ACCOUNT_BYTES = [0n, 293n, 298n];

/**
 * The part of a booked rent that comes back. Older fills also hold the deposit on pump's or PumpSwap's volume account,
 * which is never closed. A fill is never rewritten, so such a sum is known by its size.
 */
export function refundableRent(booked: bigint): bigint {
  for (const rate of RATES)
    for (const bytes of TOKEN_ACCOUNT_BYTES)
      if ([1n, 2n].some((venues) => booked === (bytes + venues * VOLUME_ACCOUNT_BYTES) * rate)) return bytes * rate;
  return booked;
}
