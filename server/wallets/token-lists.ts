import pLimit from "p-limit";
import { type Cancel, type Clock, sleep, together } from "../../protocol/base/clock";
import type { Address } from "../../protocol/solana/address";
import { TOKEN_PROGRAMS } from "../../protocol/solana/programs";
import { attempt, type Log } from "../base/log";
import { inChunks } from "../base/queues";
import { ACCOUNT_OPTIONS, atSlot, type KeyedAccount, keyedAccountSchema, type Rpc } from "../chain/rpc";
import type { Subscriptions } from "../chain/subscriptions/node-socket";

export interface ListAccess {
  rpc: Rpc;
  subscriptions: Subscriptions;
  clock: Clock;
  log: Log;
}

interface Listener {
  /** The node has pushed an account's new state. */
  changed(account: KeyedAccount, slot: number): void;
  listed(account: KeyedAccount, slot: number): void;
  /** Every entry of a list has been passed on. */
  listEnded(slot: number): void;
}

export interface TokenLists {
  /** Lists the accounts again, because someone is asking what the wallet holds now. */
  renew(): void;
  stop: Cancel;
}

const OWNER_OFFSET = 32;
const RELIST_MS = 600_000;
const RENEW_AFTER_MS = 30_000;
/** The least time between two lists, however often the socket reconnects. It grows while the node refuses. */
const LEAST_GAP_MS = 5_000;
const BACK_OFF = 4;
/** Each entry takes half a millisecond to check, and a stop must not wait for thousands. */
const ENTRIES_AT_ONCE = 10;
const notificationSchema = atSlot(keyedAccountSchema);

/** Finds the token accounts that a wallet has. Some nodes allow neither way of asking, so no trade depends on this. */
export function followTokenLists(
  owner: Address,
  { rpc, subscriptions, clock, log }: ListAccess,
  listener: Listener,
): TokenLists {
  let gapMs = LEAST_GAP_MS;
  let askedAt = -Infinity;
  let next: { at: number; cancel: Cancel } | undefined;
  const running = new AbortController();

  function listWithin(delayMs: number): void {
    const now = clock.monotonic();
    const at = Math.max(now + delayMs, askedAt + gapMs);
    if (running.signal.aborted || (next && next.at <= at)) return;
    next?.cancel();
    next = { at, cancel: clock.after(at - now, () => void attempt(log, "list a wallet's tokens", list())) };
  }

  async function list(): Promise<void> {
    next = undefined;
    askedAt = clock.monotonic();
    const lists = await Promise.all(TOKEN_PROGRAMS.map((program) => rpc.tokenAccounts(owner, program))).catch(
      (error: unknown) => {
        listWithin(0);
        gapMs = Math.min(RELIST_MS, gapMs * BACK_OFF);
        throw error;
      },
    );
    gapMs = LEAST_GAP_MS;
    listWithin(RELIST_MS);
    for (const { slot, value } of lists) {
      for (const entries of inChunks(value, ENTRIES_AT_ONCE)) {
        if (running.signal.aborted) return;
        for (const entry of entries) listener.listed(entry, slot);
        await sleep(clock, 0);
      }
    }
    if (!running.signal.aborted) listener.listEnded(Math.min(...lists.map(({ slot }) => slot)));
  }

  // An airdrop arrives as thousands of messages. Handle one per turn, so that prices on the same socket are not held
  // up.
  const inTurn = pLimit(1);
  const passOn = (account: KeyedAccount, slot: number): Promise<void> =>
    inTurn(async () => {
      if (running.signal.aborted) return;
      listener.changed(account, slot);
      await sleep(clock, 0);
    });
  const filters = [{ memcmp: { offset: OWNER_OFFSET, bytes: owner } }];
  const listen = (program: Address): Cancel =>
    subscriptions.subscribe({
      method: "programSubscribe",
      params: [program, { ...ACCOUNT_OPTIONS, filters }],
      onActive: () => listWithin(0),
      onResult: (result) => {
        const notification = notificationSchema.safeParse(result).data;
        if (notification) void attempt(log, "note a token account", passOn(notification.value, notification.slot));
        else listWithin(0);
      },
    });
  listWithin(0);
  const stop = together(...TOKEN_PROGRAMS.map(listen), () => {
    running.abort();
    next?.cancel();
  });
  const renew = (): void => {
    if (clock.monotonic() - askedAt > RENEW_AFTER_MS) listWithin(0);
  };
  return { renew, stop };
}
