import Database from "libsql";
import { messageOf } from "../protocol/base/errors";
import type { Address } from "../protocol/solana/address";
import type { Account } from "./chain/accounts";
import type { Block } from "./chain/chain";
import type { TransactionRecord } from "./chain/record";
import type { MadeUpCoin } from "./market/trading-floor";
import type { SavedWorld, World } from "./world";

interface AccountRow {
  address: Address;
  lamports: string;
  owner: Address;
  data: string;
}

/** Keeps the net in a file, so that positions outlive a restart. Of the made-up traders' history it keeps nothing. */
export class WorldFile {
  private readonly db: Database.Database;

  constructor(path: string) {
    this.db = new Database(path);
    try {
      this.db.exec("pragma locking_mode = exclusive; pragma journal_mode = wal; begin exclusive; commit");
    } catch (error) {
      const cause = /locked|busy/i.test(messageOf(error)) ? "another Mintwire is using it" : messageOf(error);
      throw new Error(`${path} cannot be opened: ${cause}.`, { cause: error });
    }
    this.db.exec(`
      pragma synchronous = normal;
      create table if not exists accounts (address text primary key, lamports text, owner text, data text);
      create table if not exists coins (mint text primary key, json text);
      create table if not exists records (json text);
      create table if not exists tip (id integer primary key, slot integer);
    `);
  }

  load(): SavedWorld | undefined {
    const [tip] = this.db.prepare("select slot from tip").all() as { slot: number }[];
    if (!tip) return undefined;
    const jsonIn = (table: string): unknown[] =>
      (this.db.prepare(`select json from ${table}`).all() as { json: string }[]).map(({ json }): unknown =>
        JSON.parse(json),
      );
    const accounts = (this.db.prepare("select * from accounts").all() as AccountRow[]).map(
      (row): [Address, Account] => [
        row.address,
        { lamports: BigInt(row.lamports), owner: row.owner, data: Buffer.from(row.data, "base64") },
      ],
    );
    return {
      slot: tip.slot,
      accounts: new Map(accounts),
      coins: jsonIn("coins") as MadeUpCoin[],
      external: jsonIn("records") as TransactionRecord[],
    };
  }

  /** Call this before anything else listens to the chain: a block must be saved before anyone hears of it. */
  follow({ chain, floor }: World): void {
    const putAccount = this.db.prepare("insert or replace into accounts values (?, ?, ?, ?)");
    const dropAccount = this.db.prepare("delete from accounts where address = ?");
    const putCoin = this.db.prepare("insert or replace into coins values (?, ?)");
    const dropCoin = this.db.prepare("delete from coins where mint = ?");
    const putRecord = this.db.prepare("insert into records values (?)");
    const putTip = this.db.prepare("insert or replace into tip values (1, ?)");

    const save = this.db.transaction((blocks: Block[]) => {
      const records = blocks.flatMap((block) => block.records);
      for (const [address, account] of new Map(blocks.flatMap(({ changed }) => [...changed]))) {
        if (account)
          putAccount.run([address, account.lamports.toString(), account.owner, account.data.toString("base64")]);
        else for (const drop of [dropAccount, dropCoin]) drop.run([address]);
      }
      for (const address of new Set(records.flatMap(({ transaction }) => transaction.message.accountKeys))) {
        const coin = floor.coins.get(address);
        if (coin) putCoin.run([address, JSON.stringify(coin)]);
      }
      for (const record of blocks.flatMap(({ external }) => external)) putRecord.run([JSON.stringify(record)]);
      putTip.run([chain.slot]);
    });
    const unsaved: Block[] = [];
    chain.produced.listen((block) => {
      unsaved.push(block);
      // The opening history is saved at its end, in one write.
      if (!chain.isBackdated || block.external.length > 0) save(unsaved.splice(0));
    });
  }

  close(): void {
    this.db.close();
  }
}
