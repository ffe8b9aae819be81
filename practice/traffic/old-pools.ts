import type { Address } from "../../protocol/solana/address";
import { keyOf, namedAddress } from "../chain/addresses";
import type { Chain } from "../chain/chain";
import type { TransactionRecord } from "../chain/record";
import { pumpSwap } from "../programs/pump/sdk";
import type { Random } from "../random";
import { quickSignature } from "./bulk";
import { PUMPSWAP_LOAD } from "./figures";

export interface PoolModels {
  trade: TransactionRecord;
  failure: TransactionRecord;
}

const POOLS = 100;
const DATA_LINE = "Program data: ";

/** A copy of the transaction that names the same program, but none of the same accounts. */
function inAnotherPool(model: TransactionRecord, pool: number): TransactionRecord {
  const { message, signatures } = model.transaction;
  const rename = (address: Address): Address =>
    address === pumpSwap.id ? address : namedAddress(`old pool ${pool} ${address}`);
  const renameIn = (line: string): string => {
    if (!line.startsWith(DATA_LINE)) return line;
    const event = Buffer.from(line.slice(DATA_LINE.length), "base64");
    for (const address of message.accountKeys) {
      const at = event.indexOf(keyOf(address).toBuffer());
      // The system program's address is all zeros, and so are many amounts.
      if (at >= 0 && !address.startsWith("1111")) keyOf(rename(address)).toBuffer().copy(event, at);
    }
    return DATA_LINE + event.toString("base64");
  };
  return {
    ...model,
    transaction: { signatures, message: { ...message, accountKeys: message.accountKeys.map(rename) } },
    meta: { ...model.meta, logMessages: model.meta.logMessages.map(renameIn) },
  };
}

/**
 * Most of PumpSwap's traffic is on coins that graduated long ago, and running it would take a whole core. So it appears
 * only in the program's logs: these pools have no accounts and no history.
 */
export class OldPools {
  private readonly pools: PoolModels[];

  constructor(
    private readonly chain: Chain,
    private readonly random: Random,
    { trade, failure }: PoolModels,
  ) {
    this.pools = Array.from({ length: POOLS }, (_, pool) => ({
      trade: inAnotherPool(trade, pool),
      failure: inAnotherPool(failure, pool),
    }));
  }

  addTransactions(count: number): void {
    const { chain, random } = this;
    for (let added = 0; added < count; added++) {
      const { trade, failure } = random.pick(this.pools);
      const model = random.chance(PUMPSWAP_LOAD.failedShare) ? failure : trade;
      chain.addCopy(model, quickSignature(random), { inHistory: false });
    }
  }
}
