import { z } from "zod";
import { coinEntrySchema, coinSchema } from "../../../protocol/market/coin";
import { coinDetailSchema } from "../../../protocol/market/coin-detail";
import { type Lookup, lookupSchema } from "../../../protocol/market/lookup";
import { postIdIn } from "../../../protocol/posts/post-facts";
import { addressSchema } from "../../../protocol/solana/schemas";
import { NotAMint } from "../../chain/tokens";
import type { CoinState } from "../../market/coins/coin-state";
import type { Routes } from "../api";

const querystring = z.object({ q: z.string("is required").max(2_000, "is too long to be an address or a link") });
const params = z.object({ mint: addressSchema });

export const coinRoutes: Routes = (api, { coinLists, coinViews, coinResolver, developers, posts }) => {
  const completed = async (coin: CoinState): Promise<CoinState> => {
    await coinLists.complete({ mint: coin.mint });
    return coin;
  };

  async function lookUp(pasted: string): Promise<Lookup> {
    const postId = postIdIn(pasted);
    const post = postId === null ? undefined : posts.shown(postId);
    if (postId !== null) return { kind: "post", postId: post?.id_str ?? postId, post: post ?? null };
    try {
      return { kind: "coin", coin: coinViews.entry(await coinResolver.resolve(pasted)) };
    } catch (error) {
      if (!(error instanceof NotAMint)) throw error;
      // A wallet that has been emptied has no account, and a developer's often is.
      if (!error.isWallet && (await developers.ofWallet(error.address)).launches.length === 0) throw error;
      return { kind: "wallet", address: error.address };
    }
  }

  api.get("/lookup", { schema: { querystring, response: { 200: lookupSchema } } }, ({ query }) => lookUp(query.q));

  api.get("/coins/index", { schema: { response: { 200: z.array(coinEntrySchema) } } }, () => coinLists.index());

  api.get("/coins/resolve", { schema: { querystring, response: { 200: coinSchema } } }, async ({ query }) =>
    coinLists.view(await completed(await coinResolver.resolve(query.q))),
  );

  api.get("/coins/:mint", { schema: { params, response: { 200: coinDetailSchema } } }, async (request) =>
    coinLists.detail(await completed(await coinResolver.coinAt(request.params.mint))),
  );
};
