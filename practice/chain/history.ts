import type { Address } from "../../protocol/solana/address";
import type { TransactionRecord } from "./record";

interface Page {
  bySignature: Map<string, TransactionRecord>;
  byAddress: Map<Address, TransactionRecord[]>;
}

const RECORDS_IN_PAGE = 4_000;

/** The latest transactions, by signature and by account. It forgets a page at a time, which needs no search. */
export class History {
  /** Oldest first. */
  private readonly pages: Page[] = [];

  /** At least this many records are kept. */
  constructor(private readonly capacity = Infinity) {}

  add(record: TransactionRecord): void {
    const { signatures, message } = record.transaction;
    const { bySignature, byAddress } = this.openPage();
    bySignature.set(signatures[0], record);
    for (const address of message.accountKeys) {
      const records = byAddress.get(address);
      if (records) records.push(record);
      else byAddress.set(address, [record]);
    }
  }

  get(signature: string): TransactionRecord | undefined {
    return this.pages.findLast(({ bySignature }) => bySignature.has(signature))?.bySignature.get(signature);
  }

  /** Oldest first. */
  mentioning(address: Address): TransactionRecord[] {
    return this.pages.flatMap(({ byAddress }) => byAddress.get(address) ?? []);
  }

  private openPage(): Page {
    const last = this.pages.at(-1);
    if (last && last.bySignature.size < RECORDS_IN_PAGE) return last;
    if ((this.pages.length - 1) * RECORDS_IN_PAGE >= this.capacity) this.pages.shift();
    const page: Page = { bySignature: new Map(), byAddress: new Map() };
    this.pages.push(page);
    return page;
  }
}
