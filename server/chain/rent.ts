import { type Lamports, lamports } from "../../protocol/solana/money";
import type { Rpc } from "./rpc";

const ACCOUNT_OVERHEAD_BYTES = 128n;

/** Rent is linear in size, so one reading prices every account. The rate only ever falls, so it is read once. */
export class Rent {
  private perByte: bigint | undefined;
  /** Shared, because at start-up every open position asks at once. */
  private reading: Promise<bigint> | undefined;

  constructor(private readonly rpc: Rpc) {}

  async of(size: number): Promise<Lamports> {
    this.perByte ??= (await this.read()) / ACCOUNT_OVERHEAD_BYTES;
    return lamports((ACCOUNT_OVERHEAD_BYTES + BigInt(size)) * this.perByte);
  }

  private read(): Promise<bigint> {
    return (this.reading ??= this.rpc.rentFor(0).finally(() => (this.reading = undefined)));
  }
}
