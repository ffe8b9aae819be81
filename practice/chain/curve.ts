// ed25519's field and curve constant.
const P = 2n ** 255n - 19n;
const D = 37095705934669439343138083508754565189542113879843219016388785533085940283555n;

/** By the Jacobi symbol, which is several times quicker than the square root that web3.js takes. */
function isSquare(value: bigint): boolean {
  let top = value % P;
  let bottom = P;
  let square = true;
  while (top > 0n) {
    const bottomMod8 = Number(bottom & 7n);
    for (; (top & 1n) === 0n; top >>= 1n) if (bottomMod8 === 3 || bottomMod8 === 5) square = !square;
    if (bottomMod8 % 4 === 3 && (top & 3n) === 3n) square = !square;
    const rest = bottom % top;
    bottom = top;
    top = rest;
  }
  return square;
}

/** Whether 32 bytes are a point of ed25519: they give y, and x² = (y² − 1) / (d·y² + 1) must have a root. */
export function isOnCurve(bytes: Buffer): boolean {
  const y = BigInt.asUintN(255, BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`));
  const ySquared = (y * y) % P;
  return isSquare((ySquared + P - 1n) * (D * ySquared + 1n));
}
