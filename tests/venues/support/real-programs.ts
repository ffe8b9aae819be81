import { join } from "node:path";
import { MintLayout } from "@solana/spl-token";
import { Keypair, type Transaction, VersionedTransaction } from "@solana/web3.js";
import bs58 from "bs58";
import { expect, test } from "vitest";
import type { Account } from "../../../practice/chain/accounts";
import { associatedAccount } from "../../../practice/chain/addresses";
import { mintData, readTokenAccount, tokenBalance } from "../../../practice/programs/token-layouts";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import type { ChainTransaction } from "../../../server/chain/encoding/transaction";
import { venueById } from "../../../server/venues";
import { EventDecoder } from "../../../server/venues/decoding";
import { VirtualClock } from "../../support/virtual-clock";
import { connectionTo, poolIn, signSwap, TRADER } from "./offline";

const folder = process.env.PROGRAMS_DIR;
const SIGNATURE_FEE = 5_000n;

/** A test on the makers' own binaries, which are not in this repository. */
export function programsTest(name: string, body: () => Promise<void>) {
  if (folder) test(name, body);
  else test.skip(`${name} [skipped: PROGRAMS_DIR is not set]`, body);
}

/** Solana's own runtime, with the given programs loaded from their files. */
export async function startSvm(programs: Record<string, string>) {
  const { FailedTransactionMetadata, LiteSVM } = await import("litesvm");
  const svm = new LiteSVM();
  for (const [id, file] of Object.entries(programs)) svm.addProgramFromFile(id as never, join(folder!, file));
  const payer = Keypair.fromSeed(Buffer.alloc(32, 1));
  const known = new Set<string>();
  const clock = new VirtualClock();
  let slot = 1_000;

  const ledger = {
    keys: () => known,
    get(address: string): Account | undefined {
      const account = svm.getAccount(address as never);
      if (!account.exists) return undefined;
      return { lamports: account.lamports, owner: account.programAddress, data: Buffer.from(account.data) };
    },
  };
  const put = (address: string, { owner, data }: Pick<Account, "owner" | "data">, extraLamports = 0n) => {
    const space = BigInt(data.length);
    const lamports = svm.minimumBalanceForRentExemption(space) + extraLamports;
    svm.setAccount({ address, programAddress: owner, data, space, lamports, executable: false } as never);
    known.add(address);
  };
  const fund = (address: string) => svm.airdrop(address as never, (10_000n * 10n ** 9n) as never);
  const pass = async (seconds: number) => {
    await clock.advance(seconds * 1_000);
    const now = svm.getClock();
    now.slot = BigInt((slot += seconds * 2));
    now.unixTimestamp = BigInt(clock.now() / 1_000);
    svm.setClock(now);
  };

  /** Runs signed bytes, and reports on them as a node would. */
  function run(bytes: Uint8Array) {
    const { message, signatures } = VersionedTransaction.deserialize(bytes);
    const keys = message.staticAccountKeys.map((key) => key.toBase58());
    const balances = () =>
      keys.flatMap((account) => {
        const token = readTokenAccount(ledger.get(account));
        return token ? [{ ...token, account, decimals: MintLayout.decode(ledger.get(token.mint)!.data).decimals }] : [];
      });
    const tokensBefore = balances();
    const signed = Object.fromEntries(signatures.map((signature, index) => [keys[index], signature]));
    const result = svm.sendTransaction({ messageBytes: message.serialize(), signatures: signed } as never);
    svm.expireBlockhash();
    for (const key of keys) known.add(key);
    const failed = result instanceof FailedTransactionMetadata;
    const meta = failed ? result.meta() : result;
    const named = (program: number, accounts: Iterable<number>, data: Uint8Array, depth: number) => ({
      program: keys[program]!,
      accounts: [...accounts].map((index) => keys[index]!),
      data: Buffer.from(data),
      depth,
    });
    const inner = meta.innerInstructions();
    const instructions = message.compiledInstructions.flatMap((outer, index) => [
      named(outer.programIdIndex, outer.accountKeyIndexes, outer.data, 1),
      ...(inner[index] ?? []).map((call) => {
        const compiled = call.instruction();
        return named(compiled.programIdIndex(), compiled.accounts(), compiled.data(), call.stackHeight());
      }),
    ]);
    const transaction = {
      signature: bs58.encode(signatures[0]!),
      fault: failed ? result.err().toString() : null,
      logs: meta.logs(),
      instructions,
      tokensBefore,
      tokensAfter: balances(),
    } as ChainTransaction;
    const events = new EventDecoder().fromTransaction(transaction);
    return { ...transaction, events, units: Number(meta.computeUnitsConsumed()) };
  }

  function send(transaction: Transaction, ...signers: Keypair[]) {
    Object.assign(transaction, { feePayer: payer.publicKey, recentBlockhash: svm.latestBlockhash() });
    transaction.sign(payer, ...signers);
    const outcome = run(transaction.serialize());
    expect(outcome.fault, outcome.logs.join("\n")).toBeNull();
    return outcome;
  }

  const pool = (mint: string) => poolIn(ledger, mint, { slot, clock });
  const holding = (mint: string) => associatedAccount(TRADER, mint, ledger.get(mint)!.owner);
  const held = (mint: string) => tokenBalance(ledger, holding(mint));

  /** Our signed swap must fail when it asks one unit more than its quote, and return exactly the quote otherwise. */
  async function expectQuotedSwap(mint: string, venue: string, side: Side, amountIn: bigint) {
    const before = await pool(mint);
    expect(before.venue).toBe(venue);
    const [plan, { amountOut, feeLamports }] = [await before.plan(side, TRADER), before.quote(side, amountIn)];
    const swap = (minOut: bigint) =>
      run(signSwap(plan, { amountIn, minOut, priorityFee: 0n, blockhash: svm.latestBlockhash() }));
    const [, code] = /custom program error: (\w+)/.exec(swap(amountOut + 1n).logs.join("\n")) ?? [];
    expect(venueById(before.venue)!.errors[Number(code)], code).toMatchObject({ slippage: true });

    const wealth = () => ledger.get(TRADER)!.lamports + (ledger.get(holding(mint))?.lamports ?? 0n);
    const [sol, tokens] = [wealth(), held(mint)];
    const { fault, logs, events, units } = swap(amountOut);
    expect(fault, logs.join("\n")).toBeNull();
    const [solGain, tokenGain] = [wealth() - sol + SIGNATURE_FEE, held(mint) - tokens];
    expect(side === "buy" ? tokenGain : solGain).toBe(amountOut);
    const [tokenAmount, traderQuote] = side === "buy" ? [tokenGain, -solGain] : [-tokenGain, solGain];
    expect(events).toMatchObject([{ kind: "trade", venue, mint, side, trader: TRADER, traderQuote }]);
    // Deriving an unlucky wallet's addresses takes more.
    expect(units).toBeLessThan(plan.computeUnits * 0.8);
    return { spent: side === "buy" ? traderQuote : tokenAmount, feeLamports, event: events[0]! };
  }

  put(WRAPPED_SOL, { owner: TOKEN_PROGRAM, data: mintData(0n, 9) });
  for (const address of [payer.publicKey.toBase58(), TRADER]) fund(address);
  await pass(1);
  const connection = connectionTo(ledger, clock);
  return { ledger, payer, connection, put, fund, pass, send, pool, held, expectQuotedSwap };
}
