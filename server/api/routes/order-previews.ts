import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import {
  type Preview,
  previewRequestSchema,
  previewSchema,
  type TradeRequest,
  type WalletPreview,
  walletPreviewSchema,
  walletsPreviewRequestSchema,
} from "../../../protocol/trading/order";
import { amongOthers, totalIn } from "../../orders/together";
import { callerOf, type Routes } from "../api";

/** For the preview of a resting order, whose exits meet that market cap and not today's. */
const querystring = z.object({
  marketCapUsd: z.coerce.number().positive().max(1e13).optional(),
  changePercent: z.coerce.number().min(-99.99).max(1_000_000).optional(),
});
type RestsAt = z.infer<typeof querystring>;

export const orderPreviewRoutes: Routes = (api, { trades, consequences, prices }) => {
  const restsAtOf = async (
    { tokenAddress }: TradeRequest,
    { marketCapUsd, changePercent }: RestsAt,
  ): Promise<number | undefined> =>
    changePercent === undefined ? marketCapUsd : consequences.marketCapAfter(tokenAddress, changePercent);

  async function withConsequences(
    userId: string,
    request: TradeRequest,
    preview: Preview,
    together?: bigint,
  ): Promise<Preview> {
    // An order that buys nothing has no consequences, and asking for them would turn its preview into an error.
    if (preview.refusal?.code === "order.tooSmall") return preview;
    const { walletId, amountIn, restsAtUsd: marketCapUsd } = preview;
    const order = { ...request, walletId, amountIn: BigInt(amountIn), marketCapUsd, together };
    return { ...preview, consequences: await consequences.of(userId, { type: "order", order }) };
  }

  api.post(
    "/orders/preview",
    { schema: { querystring, body: previewRequestSchema, response: { 200: previewSchema } } },
    async (request) => {
      const { userId, caps } = callerOf(request);
      const preview = await trades.preview(userId, request.body, caps);
      if (caps) return preview;
      const restsAtUsd = await restsAtOf(request.body, request.query);
      return withConsequences(userId, request.body, { ...preview, restsAtUsd });
    },
  );

  api.post(
    "/orders/preview/wallets",
    { schema: { querystring, body: walletsPreviewRequestSchema, response: { 200: z.array(walletPreviewSchema) } } },
    async (request) => {
      const { userId } = callerOf(request);
      const { order, walletIds } = request.body;
      const { pool } = await prices.tradable(order.tokenAddress);
      const restsAtUsd = await restsAtOf(order, request.query);
      const alone = await Promise.all(
        [...new Set(walletIds)].map((walletId) =>
          orRefusal(walletId, async () => ({ preview: await trades.preview(userId, { ...order, walletId }) })),
        ),
      );
      const total = totalIn(alone.flatMap(({ preview }) => preview ?? []));
      return Promise.all(
        alone.map(async (one) => {
          if (!one.preview) return one;
          const { preview, othersImpactPercent } = amongOthers({ ...one.preview, restsAtUsd }, order.side, total, pool);
          return orRefusal(one.walletId, async () => ({
            preview: await withConsequences(userId, order, preview, total),
            othersImpactPercent,
          }));
        }),
      );
    },
  );
};

/** One wallet's refusal is its own answer, and stops no other's. */
async function orRefusal(
  walletId: string,
  ask: () => Promise<Omit<WalletPreview, "walletId">>,
): Promise<WalletPreview> {
  try {
    return { walletId, ...(await ask()) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { walletId, error: error.message };
  }
}
