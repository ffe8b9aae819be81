import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { withoutInvisibles } from "../../../protocol/text/fold";
import { LOWER_CASED_LINK, mistakeIn, NO_ADDRESS_IN_IT, SEVERAL_ADDRESSES } from "../../../protocol/text/pasted";
import { coinAddressesIn } from "../../../protocol/text/addresses";
import { TOKEN_PROGRAMS } from "../../../protocol/solana/programs";
import { derive } from "../../chain/encoding/addresses";
import { addressAt } from "../../chain/encoding/bytes";
import type { Rpc } from "../../chain/rpc";
import { readTokenAccount } from "../../chain/tokens";
import { PUMP_PROGRAM } from "../../venues/pump/accounts";
import { isInverted } from "../../venues/quote-mints";
import type { RequestBudget, Urgency } from "../feed/request-budget";
import type { Market } from "../market";
import type { CoinState } from "./coin-state";
import type { CoinStore } from "./coin-store";

/** Where each program's pool account keeps its base mint, and then its quote mint. */
const MINT_OFFSETS: Partial<Record<Address, number[]>> = {
  pAMMBay6oceH9fJKBRHGP5D4bD4sWpmSwMn52FMfXEA: [43, 75],
  LanMV9sAd7wArD4vJFi2qDdfnVhFxYSUg6eADduJ3uj: [205, 237],
  CPMMoo8L3F4NbTegBCKVNunggL7H1ZpdTHKxQB5qKP1C: [168, 200],
  dbcij3LWUppWqq96dh6gJWwBifmcGfLSB5D4DuSMaqN: [136],
  cpamdpZCGKUy5JxQXB4dcpGPiikHawvSWAd6mEn1sGG: [168, 200],
  "675kPX9MHTjS2zt1qfr1NYHuzeLXfQM9H24wFSUt1Mp8": [400, 432],
};

/** Turns whatever was pasted into a coin, or says what it is instead. */
export class CoinResolver {
  constructor(
    private readonly coinStore: CoinStore,
    private readonly market: Market,
    private readonly budget: RequestBudget,
  ) {}

  async resolve(pasted: string): Promise<CoinState> {
    return this.coinAt(this.addressIn(pasted));
  }

  /** Takes the address of a mint, or of its curve or pool. */
  async coinAt(address: Address, urgency: Urgency = "asked"): Promise<CoinState> {
    const known = this.coinStore.at(address);
    if (known) return known;
    try {
      return await this.market.find(address, urgency);
    } catch (error) {
      const mint =
        error instanceof Refusal && error.code === "coin.unknown"
          ? await this.mintOfPool(address, this.budget.rpc[urgency])
          : null;
      if (!mint) throw error;
      const coin = await this.market.find(mint, urgency);
      this.coinStore.noteAlias(address, coin);
      return coin;
    }
  }

  private addressIn(text: string): Address {
    const lowerCased = LOWER_CASED_LINK.exec(withoutInvisibles(text))?.[1];
    if (lowerCased) {
      const known = this.coinStore.all().flatMap(({ mint, pools }) => [mint, ...pools]);
      const match = known.find((address) => address.toLowerCase() === lowerCased);
      if (match) return match;
      const cause =
        "That DEX Screener link has lost the capitals of its pool's address. Copy the coin's address instead.";
      throw new Refusal("coin.unknown", cause);
    }
    const [address, another] = coinAddressesIn(text);
    if (another) throw new Refusal("request.invalid", SEVERAL_ADDRESSES);
    if (address) return address;
    throw new Refusal("request.invalid", mistakeIn(text) ?? NO_ADDRESS_IN_IT);
  }

  private async mintOfPool(address: Address, rpc: Rpc): Promise<Address | null> {
    const account = await rpc.account(address);
    if (!account) return null;
    if (account.owner === PUMP_PROGRAM) return this.mintOfCurve(address, rpc);
    const offsets = MINT_OFFSETS[account.owner]?.filter((offset) => offset + 32 <= account.data.length) ?? [];
    const [base, quote] = offsets.map((offset) => addressAt(account.data, offset));
    return base && quote && isInverted(base, quote) ? quote : (base ?? null);
  }

  /** A pump curve does not record its mint, and anyone can send it other tokens, so each is checked. */
  private async mintOfCurve(curve: Address, rpc: Rpc): Promise<Address | null> {
    const lists = await Promise.all(TOKEN_PROGRAMS.map((program) => rpc.tokenAccounts(curve, program)));
    const mints = lists.flatMap(({ value }) => value.flatMap(({ account }) => readTokenAccount(account)?.mint ?? []));
    return mints.find((mint) => derive(PUMP_PROGRAM, Buffer.from("bonding-curve"), mint) === curve) ?? null;
  }
}
