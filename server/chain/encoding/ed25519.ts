const P = 2n ** 255n - 19n;
/** The curve's constant is d = -121665 / 121666. */
const D = { numerator: 121_665n, denominator: 121_666n };

/** Whether it has a square root modulo P, by the Jacobi symbol. That is far quicker than finding the root. */
function isSquare(value: bigint): boolean {
  let top = value % P;
  let bottom = P;
  let isPositive = true;
  while (top !== 0n) {
    const bottomBits = Number(bottom & 7n);
    for (; (top & 1n) === 0n; top >>= 1n) if (bottomBits === 3 || bottomBits === 5) isPositive = !isPositive;
    if (bottomBits % 4 === 3 && (top & 3n) === 3n) isPositive = !isPositive;
    [top, bottom] = [bottom % top, top];
  }
  return isPositive;
}

/** Whether 32 bytes are the y of a point: whether x² = (y² - 1) / (d y² + 1) has a solution. */
export function isOnCurve(bytes: Buffer): boolean {
  const y = BigInt.asUintN(255, BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`));
  const ySquared = (y * y) % P;
  // A quotient is a square exactly when the product is, so nothing need be divided.
  return isSquare((ySquared + P - 1n) * D.denominator * (D.denominator + D.numerator * (P - ySquared)));
}
