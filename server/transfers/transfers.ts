import { SystemProgram } from "@solana/web3.js";
import { Refusal } from "../../protocol/base/errors";
import type { Address } from "../../protocol/solana/address";
import { larger, NO_LAMPORTS, solText } from "../../protocol/solana/money";
import { SYSTEM_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import type { Blockhashes } from "../chain/blockhashes";
import { keyOf } from "../chain/encoding/addresses";
import { BLANK, networkFee, Template } from "../chain/encoding/template";
import type { Rent } from "../chain/rent";
import type { Rpc } from "../chain/rpc";
import type { ChainExecution } from "../execution/chain/chain-execution";
import type { OrderStore, StoredOrder } from "../execution/order-store";
import type { Outbox } from "../execution/outbox";
import type { OrderChecks } from "../orders/checks/order-checks";
import type { Balances } from "../wallets/balances";
import { requireReal, type TradingWallet } from "../wallets/wallets";

export interface Transfer {
  wallet: TradingWallet;
  to: Address;
  amount: bigint | "max";
  /** A Solana Pay reference, by which the recipient finds the transfer. */
  reference?: Address;
}

interface TransferQuote {
  amount: bigint;
  fee: bigint;
  remaining: bigint;
  kept: bigint;
}

/** What is read before taking the wallet's lock, so that a slow node holds up no exit. */
interface Readings {
  rentMinimum: bigint;
  recipientHolds: bigint;
}

interface Parts {
  outbox: Outbox;
  orders: OrderStore;
  chainExecution: ChainExecution;
  orderChecks: Pick<OrderChecks, "exitReserve">;
  balances: Balances;
  blockhashes: Blockhashes;
  rent: Rent;
  rpc: Rpc;
}

const COMPUTE_UNITS = 1_000;
const FEE = networkFee(NO_LAMPORTS);

const invalid = (cause: string): Refusal => new Refusal("withdrawal.invalid", cause);

/** Sends SOL out of a trading wallet. Whatever the chain would reject is refused before signing. */
export class Transfers {
  constructor(private readonly parts: Parts) {}

  async quote(transfer: Transfer): Promise<TransferQuote> {
    return this.size(transfer, await this.read(transfer));
  }

  /** A repeated id gets the original order, whatever the wallet holds by then. */
  async send(tradeId: string, fingerprint: string, transfer: Transfer): Promise<StoredOrder> {
    const { outbox, orders, chainExecution, blockhashes } = this.parts;
    const { wallet, to, reference } = transfer;
    const original = async (): Promise<StoredOrder | undefined> => {
      const order = await orders.find(wallet.userId, tradeId);
      if (!order || order.fingerprint === fingerprint) return order;
      throw new Refusal("order.conflict", "That id already belongs to a different withdrawal.");
    };
    const earlier = await original();
    if (earlier) return earlier;

    const [readings, blockhash] = await Promise.all([this.read(transfer), blockhashes.fresh()]);
    const fromPubkey = keyOf(wallet.address);
    const toPubkey = keyOf(to);
    const instruction = SystemProgram.transfer({ fromPubkey, toPubkey, lamports: BLANK.amountIn });
    if (reference) instruction.keys.push({ pubkey: keyOf(reference), isSigner: false, isWritable: false });
    const template = new Template(wallet.address, [instruction]);

    return outbox.inTurn(wallet.id, async () => {
      const repeat = await original();
      if (repeat) return repeat;
      const { amount } = await this.size(transfer, readings);
      const amounts = { amount_in: amount.toString(), reserved_lamports: (amount + FEE).toString() };
      return chainExecution.sendNonSwap(
        { user_id: wallet.userId, trade_id: tradeId, action: "transfer", fingerprint, mint: WRAPPED_SOL, ...amounts },
        {
          wallet,
          template,
          blockhash,
          unitLimit: COMPUTE_UNITS,
          priorityFee: NO_LAMPORTS,
          amounts: { amountIn: amount },
        },
      );
    });
  }

  private async read({ wallet, to }: Transfer): Promise<Readings> {
    const { balances, rent, rpc } = this.parts;
    requireReal(wallet);
    if (to === wallet.address) throw invalid(`That is the address of ${wallet.name} itself.`);
    const [recipient, rentMinimum] = await Promise.all([rpc.account(to), rent.of(0), balances.of(wallet).refresh()]);
    if (to === SYSTEM_PROGRAM || (recipient && recipient.owner !== SYSTEM_PROGRAM)) {
      throw invalid(
        "That address is a coin, a token account or a program, not a wallet. SOL sent there could be lost.",
      );
    }
    return { rentMinimum, recipientHolds: recipient?.lamports ?? 0n };
  }

  private async size({ wallet, amount: asked }: Transfer, readings: Readings): Promise<TransferQuote> {
    const { outbox, orderChecks, balances } = this.parts;
    const { rentMinimum, recipientHolds } = readings;
    const forExits: bigint = await orderChecks.exitReserve(wallet);
    const balance = balances.of(wallet).lamports ?? 0n;
    const reserved = outbox.reservedLamports(wallet.id);
    const kept = forExits + reserved > 0n ? reserved + larger(forExits, rentMinimum) : 0n;
    const most = larger(balance - kept - FEE, 0n);
    const amount = asked === "max" ? most : asked;

    if (asked === 0n) throw invalid("The amount must be more than 0.");
    if (most === 0n || amount > most) {
      const purpose = forExits > 0n ? "so that its open positions can be sold" : "for its pending transactions";
      const keeping = kept > 0n ? ` It keeps ${solText(kept)} ${purpose}.` : "";
      const limit = most > 0n ? `can send at most ${solText(most)}` : "has nothing to send";
      throw new Refusal("wallet.insufficientFunds", `After the network fee, ${wallet.name} ${limit}.${keeping}`);
    }
    const remaining = balance - amount - FEE;
    if (remaining > 0n && remaining < rentMinimum) {
      const left = `That would leave ${solText(remaining)}, and Solana's rent minimum is ${solText(rentMinimum)}.`;
      throw invalid(`${left} Send less, or the maximum.`);
    }
    if (recipientHolds + amount < rentMinimum) {
      throw invalid(`That address needs at least ${solText(rentMinimum - recipientHolds)} to reach the rent minimum.`);
    }
    return { amount, fee: FEE, remaining, kept };
  }
}
