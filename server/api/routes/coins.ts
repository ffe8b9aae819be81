import { z } from "zod";
import { coinEntrySchema, coinSchema } from "../../../protocol/market/coin";
import { coinDetailSchema } from "../../../protocol/market/coin-detail";
import { addressSchema } from "../../../protocol/solana/address";
import type { CoinState } from "../../market/coins/coin-state";
import type { Routes } from "../api";

const querystring = z.object({ q: z.string("is required").max(2_000, "is too long to be an address or a link") });
const params = z.object({ mint: addressSchema });

export const coinRoutes: Routes = (api, { coinLists, coinResolver }) => {
  const completed = async (coin: CoinState): Promise<CoinState> => {
    await coinLists.complete({ mint: coin.mint });
    return coin;
  };

  api.get("/coins/index", { schema: { response: { 200: z.array(coinEntrySchema) } } }, () => coinLists.index());

  api.get("/coins/resolve", { schema: { querystring, response: { 200: coinSchema } } }, async ({ query }) =>
    coinLists.view(await completed(await coinResolver.resolve(query.q))),
  );

  api.get("/coins/:mint", { schema: { params, response: { 200: coinDetailSchema } } }, async (request) =>
    coinLists.detail(await completed(await coinResolver.coinAt(request.params.mint))),
  );
};
