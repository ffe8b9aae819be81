import { MintLayout } from "@solana/spl-token";
import { PublicKey } from "@solana/web3.js";
import { z } from "zod";
import { launchpadSchema } from "../protocol/market/coin";
import type { Address } from "../protocol/solana/address";
import { addressSchema } from "../protocol/solana/schemas";
import { namedAddress } from "./chain/addresses";
import type { Chain } from "./chain/chain";
import { drain, isMayhemCurve, largestUserHolding } from "./market/mayhem";
import { buyUntil, dump, movePrice } from "./market/price-moves";
import type { MadeUpCoin, TradingFloor } from "./market/trading-floor";
import { crowd, SOL } from "./market/crowd";
import { launchpads } from "./programs";
import { PUMP_KINDS } from "./programs/launchpad";
import { MAYHEM_AGENT } from "./programs/pump/sdk";
import { drillAuthor } from "./social/cast";
import type { XNetwork } from "./social/x-network";

export class DrillError extends Error {
  constructor(
    readonly status: 400 | 404 | 409,
    message: string,
  ) {
    super(message);
  }
}

const utf8Text = (mostBytes: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .refine((text) => Buffer.byteLength(text) <= mostBytes, `must be at most ${mostBytes} bytes`);

export const drillSchemas = {
  post: z.object({ text: z.string().min(1).max(4_000) }),
  delete: z.object({ postId: z.string() }),
  launch: z.object({
    launchpad: launchpadSchema.default("pump"),
    symbol: utf8Text(13),
    name: utf8Text(32).optional(),
    postId: z.string().regex(/^\d+$/, "must be a post's id").optional(),
    token2022: z.boolean().default(true),
    cashback: z.boolean().default(false),
    decayingFee: z.boolean().default(false),
    freezable: z.boolean().default(false),
    kind: z.enum(PUMP_KINDS).optional(),
    signedByAnother: z.boolean().default(false),
    creator: addressSchema.optional(),
  }),
  move: z.object({ mint: addressSchema, percent: z.number() }),
  rug: z.object({ mint: addressSchema }),
  graduate: z.object({ mint: addressSchema }),
  drain: z.object({ mint: addressSchema }),
  trade: z.object({ mint: addressSchema, side: z.enum(["buy", "sell"]), trader: addressSchema.optional() }),
};
type DrillInput<Name extends keyof typeof drillSchemas> = z.input<(typeof drillSchemas)[Name]>;

const SLOTS_PAST_SNIPING = 4;
const EARLY_BUYERS = 12;

/** Each drill ends its block, so its effect is on the chain by the time it returns. */
export class Drills {
  constructor(
    private readonly chain: Chain,
    private readonly floor: TradingFloor,
    private readonly x: XNetwork,
  ) {}

  post({ text }: DrillInput<"post">): { postId: string } {
    return { postId: this.x.publish({ author: drillAuthor, text }, this.chain.now()).id };
  }

  delete({ postId }: DrillInput<"delete">): { postId: string } {
    if (!this.x.delete(postId)) throw new DrillError(404, "The practice net has no such post.");
    return { postId };
  }

  launch({
    launchpad = "pump",
    symbol,
    name = symbol,
    postId,
    token2022 = true,
    cashback = false,
    decayingFee = false,
    freezable = false,
    kind,
    signedByAnother = false,
    creator: named,
  }: DrillInput<"launch">): { mint: Address; creator: Address; signer: Address } {
    const { chain, floor } = this;
    if (!launchpads.has(launchpad)) throw new DrillError(400, `The practice net has no ${launchpad} launchpad.`);
    if (launchpad !== "pump" && (kind || signedByAnother)) {
      throw new DrillError(400, `${kind ? "kind" : "signedByAnother"} is only for pump coins.`);
    }
    if (named && launchpad === "believe") throw new DrillError(400, "A believe coin's creator is always Believe.");
    if (kind && kind !== "feeSharing" && !token2022) throw new DrillError(400, `A ${kind} coin is always Token-2022.`);
    const cites = postId && `https://x.com/${drillAuthor.handle}/status/${postId}`;
    const coin = floor.launch({
      launchpad,
      symbol,
      name,
      cites,
      token2022,
      cashback,
      decayingFee,
      kind,
      signedByAnother,
      creator: named,
    });
    floor.keep(coin);
    if (freezable) this.letCreatorFreeze(coin);
    const { mint, creator, signer = creator } = coin;
    for (const insider of new Set([creator, signer])) floor.buy(coin, insider, BigInt(SOL / 2));
    for (let slot = 0; slot < SLOTS_PAST_SNIPING; slot++) chain.produceBlock();
    if (kind === "mayhem") floor.buy(coin, MAYHEM_AGENT, BigInt(SOL / 10));
    const [last = coin.creator, ...others] = crowd.slice(0, EARLY_BUYERS);
    for (const buyer of others) if (floor.state(coin).sold < 0.42) floor.buy(coin, buyer, BigInt(1.2 * SOL));
    buyUntil(floor, coin, last, ({ sold }) => 0.5 - sold);
    chain.produceBlock();
    return { mint, creator, signer };
  }

  move({ mint, percent }: DrillInput<"move">): { mint: Address } {
    if (!movePrice(this.floor, this.coin(mint), percent)) {
      const cause = percent > 0 ? "the curve would end first" : "other traders do not hold enough";
      throw new DrillError(409, `The price cannot move by ${percent}%: ${cause}.`);
    }
    this.chain.produceBlock();
    return { mint };
  }

  rug({ mint }: DrillInput<"rug">): { mint: Address } {
    if (!dump(this.floor, this.coin(mint))) throw new DrillError(409, "Nobody can sell this coin at the moment.");
    this.chain.produceBlock();
    return { mint };
  }

  graduate({ mint }: DrillInput<"graduate">): { mint: Address } {
    const coin = this.coin(mint);
    if (this.floor.state(coin).stage === "pool") throw new DrillError(409, "This coin has already graduated.");
    this.floor.complete(coin);
    this.chain.produceBlock();
    this.floor.migrate(coin);
    this.chain.produceBlock();
    return { mint };
  }

  drain({ mint }: DrillInput<"drain">): { mint: Address } {
    const coin = this.coin(mint);
    if (!isMayhemCurve(this.floor, coin)) throw new DrillError(409, "Only a mayhem coin on its curve can be drained.");
    const tokens = largestUserHolding(this.floor, coin);
    if (tokens === 0n) throw new DrillError(409, "Only made-up traders hold this coin. Buy some first.");
    drain(this.floor, coin, tokens);
    this.chain.produceBlock();
    return { mint };
  }

  trade({ mint, side, trader: named }: DrillInput<"trade">): { trader: Address } {
    const { chain, floor } = this;
    const coin = this.coin(mint);
    const newcomer = namedAddress(`drill trader ${chain.slot}`);
    const trader =
      named ?? (side === "buy" ? newcomer : coin.buyers.findLast((buyer) => floor.holding(coin, buyer) > 0n));
    if (!trader || (side === "sell" && floor.holding(coin, trader) === 0n)) {
      throw new DrillError(409, `${named ? "That wallet holds none" : "No made-up trader holds any"} of this coin.`);
    }
    const traded = side === "buy" ? floor.buy(coin, trader, BigInt(SOL)) : floor.sellOut(coin, trader);
    chain.produceBlock();
    if (!traded) throw new DrillError(409, `Nobody can ${side} this coin at the moment.`);
    return { trader };
  }

  /** No launchpad leaves a freeze authority, so it is written into the mint. */
  private letCreatorFreeze({ mint, creator }: MadeUpCoin): void {
    const account = this.chain.get(mint);
    if (!account) return;
    const data = Buffer.from(account.data);
    const authority = { freezeAuthorityOption: 1, freezeAuthority: new PublicKey(creator) } as const;
    MintLayout.encode({ ...MintLayout.decode(data), ...authority }, data);
    this.chain.put(mint, { ...account, data });
  }

  private coin(mint: Address): MadeUpCoin {
    const coin = this.floor.coins.get(mint);
    if (!coin) throw new DrillError(404, `The practice net launched no coin with the mint ${mint}.`);
    return coin;
  }
}
