import { Refusal } from "../../protocol/base/errors";
import { type Lamports, solText } from "../../protocol/solana/money";
import { TOKEN_PROGRAMS } from "../../protocol/solana/programs";
import type { Rpc } from "../chain/rpc";
import { readTokenAccount } from "../chain/tokens";
import type { Outbox } from "../execution/outbox";
import type { Vault } from "../wallets/vault";
import { isPaper, type TradingWallet, type Wallets } from "../wallets/wallets";

interface Parts {
  wallets: Wallets;
  vault: Vault;
  outbox: Outbox;
  rpc: Rpc;
}

/** Asks the node, since the followed balances leave out wrapped SOL and tokens in accounts that swaps never use. */
async function holdingsOf({ address }: TradingWallet, rpc: Rpc): Promise<string[]> {
  const [account, ...lists] = await Promise.all([
    rpc.account(address),
    ...TOKEN_PROGRAMS.map((program) => rpc.tokenAccounts(address, program)),
  ]);
  const tokens = lists.flatMap(({ value }) => value.flatMap((entry) => readTokenAccount(entry.account) ?? []));
  const coins = new Set(tokens.filter(({ amount }) => amount > 0n).map(({ mint }) => mint)).size;
  return [
    ...(account ? [solText(account.lamports)] : []),
    ...(coins > 0 ? [`${coins} coin${coins > 1 ? "s" : ""}`] : []),
  ];
}

async function requireEmpty(wallet: TradingWallet, rpc: Rpc): Promise<void> {
  const holdings = await holdingsOf(wallet, rpc).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal("wallet.notEmpty", `${wallet.name} may still hold funds: the Solana node could not be asked.`);
  });
  if (holdings.length > 0)
    throw new Refusal("wallet.notEmpty", `${wallet.name} still holds ${holdings.join(" and ")}.`);
}

function requireIdle(outbox: Outbox, wallet: TradingWallet): void {
  if (outbox.pendingOf(wallet.id).length === 0) return;
  throw new Refusal("order.conflict", `${wallet.name} has a transaction that is still confirming. Wait for it to end.`);
}

/** Its positions and resting orders end, and its past trades stay in the history. */
export function resetPaperWallet(
  { wallets, outbox }: Parts,
  wallet: TradingWallet,
  balance?: Lamports,
): Promise<TradingWallet> {
  return outbox.inTurn(wallet.id, async () => {
    requireIdle(outbox, wallet);
    return wallets.resetPaper(wallet.userId, wallet.id, balance);
  });
}

/** `force` deletes a wallet that holds something. Nothing deletes one whose transaction may still land. */
export async function deleteWallet(parts: Parts, wallet: TradingWallet, force: boolean): Promise<void> {
  const { wallets, vault, outbox, rpc } = parts;
  requireIdle(outbox, wallet);
  // Outside the wallet's lock, so that a slow node holds up no stop-loss.
  if (!force && !isPaper(wallet)) await requireEmpty(wallet, rpc);
  await outbox.inTurn(wallet.id, async () => {
    requireIdle(outbox, wallet);
    await wallets.remove(wallet.userId, wallet.id);
    vault.retire(wallet);
  });
}
