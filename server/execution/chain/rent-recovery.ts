import { createHarvestWithheldTokensToMintInstruction } from "@solana/spl-token";
import type { TransactionInstruction } from "@solana/web3.js";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { NO_LAMPORTS } from "../../../protocol/solana/money";
import { attempt, type Log } from "../../base/log";
import type { Blockhashes } from "../../chain/blockhashes";
import { keyOf } from "../../chain/encoding/addresses";
import { networkFee, Template } from "../../chain/encoding/template";
import type { Rent } from "../../chain/rent";
import type { Rpc } from "../../chain/rpc";
import type { PositionStore } from "../../positions/position-store";
import { cashbackClaims } from "../../venues/pump/cashback";
import { closeHolding, holdingOf } from "../../venues/token-instructions";
import type { Balances } from "../../wallets/balances";
import type { Holding } from "../../wallets/wallet-balances";
import { isPaper, type TradingWallet, type Wallets } from "../../wallets/wallets";
import type { OrderStore } from "../order-store";
import type { Outbox } from "../outbox";
import type { ChainExecution } from "./chain-execution";

interface Parts {
  outbox: Outbox;
  chainExecution: ChainExecution;
  store: OrderStore;
  positionStore: PositionStore;
  wallets: Wallets;
  balances: Balances;
  blockhashes: Blockhashes;
  rpc: Rpc;
  rent: Rent;
  clock: Clock;
  log: Log;
}

const SWEEP_MS = 2_000;
const RETRY_MS = 60_000;
const MOST_TRIES = 3;
/** No priority fee is paid, so a generous limit costs nothing. */
const UNITS_PER_INSTRUCTION = 50_000;

/**
 * Closes the token accounts that sales have emptied, and claims any cashback with them. This is a transaction of
 * its own, so that it cannot make the sale fail.
 */
export class RentRecovery {
  private readonly givenUp = new Set<string>();
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { wallets, positionStore, balances, outbox, clock, log } = this.parts;
    this.running = true;
    const due = new Map<string, { walletId: string; mint: Address }>();
    const note = (walletId: string, mint: Address): void => {
      if (positionStore.get(walletId, mint).soldOutAt !== null) due.set(`${walletId} ${mint}`, { walletId, mint });
    };
    // The server may have stopped between a sale and its close. Some nodes cannot list accounts, so go by the fills.
    for (const { walletId, mint, soldOutAt, fillCount } of wallets.all().flatMap(({ id }) => positionStore.of(id)))
      if (soldOutAt === fillCount - 1) note(walletId, mint);
    return together(
      balances.holdingChanged.listen(({ wallet, mint }) => note(wallet.id, mint)),
      outbox.updated.listen(
        ({ wallet_id, mint, status }) => wallet_id && status !== "pending" && note(wallet_id, mint),
      ),
      repeat(clock, SWEEP_MS, async () => {
        for (const [key, { walletId, mint }] of [...due]) {
          due.delete(key);
          const wallet = wallets.get(walletId);
          if (!wallet || isPaper(wallet)) continue;
          const closing = this.close(wallet, mint);
          closing.catch(() => clock.after(RETRY_MS, () => note(walletId, mint)));
          await attempt(log, "recover rent", closing);
        }
      }),
      () => (this.running = false),
    );
  }

  /** The prefix of the close's trade ids. Null unless a sale has ended the position and no order is pending. */
  private idOf(wallet: TradingWallet, mint: Address): string | null {
    const { outbox, positionStore } = this.parts;
    // A sweep that was waiting for the node may outlive the server, and its database.
    if (!this.running) return null;
    const { soldOutAt } = positionStore.get(wallet.id, mint);
    const id = `rent:${wallet.id}:${mint}:${soldOutAt}`;
    return soldOutAt === null || this.givenUp.has(id) || outbox.pendingOf(wallet.id, mint).length > 0 ? null : id;
  }

  private currentHolding(wallet: TradingWallet, mint: Address): Holding | undefined {
    const { positionStore, balances } = this.parts;
    const holding = balances.of(wallet).holding(mint);
    return holding?.proven && holding.slot >= positionStore.get(wallet.id, mint).lastTradeSlot ? holding : undefined;
  }

  private instructionsToClose(wallet: TradingWallet, mint: Address): TransactionInstruction[] | null {
    const holding = this.currentHolding(wallet, mint);
    if (!holding?.program || holding.amount > 0n || holding.frozen) return null;
    const token = { address: mint, program: holding.program };
    const account = keyOf(holdingOf(wallet.address, token));
    // Anyone may move withheld fees to the mint. They were the issuer's all along.
    const harvest = holding.withheld > 0n ? [createHarvestWithheldTokensToMintInstruction(keyOf(mint), [account])] : [];
    return [...harvest, closeHolding(wallet.address, token)];
  }

  private async close(wallet: TradingWallet, mint: Address): Promise<void> {
    const { outbox, chainExecution, wallets, balances, blockhashes, rpc, rent } = this.parts;
    const id = this.idOf(wallet, mint);
    const tries = id === null ? null : await this.triesSoFar(wallet.userId, id);
    if (tries === null) return;
    if (!this.currentHolding(wallet, mint)) await balances.of(wallet).read([mint]);
    if (!this.instructionsToClose(wallet, mint)) return;
    // Only the first try claims cashback, so that a failing claim cannot block the close. A pending close of another
    // account is already claiming all of it.
    const claims =
      tries === 0 && !outbox.pendingOf(wallet.id).some(({ action }) => action === "close")
        ? await cashbackClaims(rpc, rent, wallet.address).catch(() => [])
        : [];
    const blockhash = await blockhashes.fresh();
    await outbox.inTurn(wallet.id, async () => {
      const closing =
        wallets.get(wallet.id) && this.idOf(wallet, mint) === id && this.instructionsToClose(wallet, mint);
      if (!closing) return;
      const instructions = [...closing, ...claims];
      const template = new Template(wallet.address, instructions);
      const unitLimit = instructions.length * UNITS_PER_INSTRUCTION;
      const trade_id = `${id}:${tries}`;
      const reserved_lamports = networkFee(NO_LAMPORTS).toString();
      await chainExecution.sendNonSwap(
        { user_id: wallet.userId, trade_id, action: "close", fingerprint: "", mint, reserved_lamports },
        { wallet, template, blockhash, unitLimit, priorityFee: NO_LAMPORTS, amounts: {} },
      );
    });
  }

  /** Ids are derived, so the count of tries survives a restart. Null if there is to be no further try. */
  private async triesSoFar(userId: string, id: string): Promise<number | null> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (!this.running) return null;
      const earlier = await this.parts.store.find(userId, `${id}:${tries}`);
      if (!earlier) return tries;
      if (earlier.status === "filled") break;
    }
    this.givenUp.add(id);
    return null;
  }
}
