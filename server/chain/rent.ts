import type { Cancel } from "../../protocol/base/clock";
import { type Lamports, lamports } from "../../protocol/solana/money";
import { attempt, type Log } from "../base/log";
import type { Rpc } from "./rpc";

const ACCOUNT_OVERHEAD_BYTES = 128n;

const rentOf = (size: number, perByte: bigint): Lamports => lamports((ACCOUNT_OVERHEAD_BYTES + BigInt(size)) * perByte);

/** Rent is linear in size, so one reading prices every account. The rate only ever falls, so it is read once. */
export class Rent {
  private perByte: bigint | undefined;
  /** Shared, because at start-up every open position asks at once. */
  private reading: Promise<bigint> | undefined;

  constructor(
    private readonly rpc: Rpc,
    private readonly log: Log,
  ) {}

  /** No sale can be built without the rate, and the reads that follow a start use up a cheap plan's calls for seconds. */
  start(): Cancel {
    void attempt(this.log, "read the rent", this.of(0));
    return () => undefined;
  }

  async of(size: number): Promise<Lamports> {
    this.perByte ??= (await this.read()) / ACCOUNT_OVERHEAD_BYTES;
    return rentOf(size, this.perByte);
  }

  /** Undefined until the rate has been read. */
  known(size: number): Lamports | undefined {
    return this.perByte === undefined ? undefined : rentOf(size, this.perByte);
  }

  private read(): Promise<bigint> {
    return (this.reading ??= this.rpc.rentFor(0).finally(() => (this.reading = undefined)));
  }
}
