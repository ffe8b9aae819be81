import { z } from "zod";
import { coinDeveloperSchema, developerSchema, hiddenNamesSchema } from "../../../protocol/market/developer";
import { addressSchema } from "../../../protocol/solana/schemas";
import { callerOf, type Routes } from "../api";

const ofCoin = { params: z.object({ mint: addressSchema }), response: { 200: coinDeveloperSchema } };
const ofWallet = { params: z.object({ address: addressSchema }), response: { 200: developerSchema } };

export const developerRoutes: Routes = (api, { developers, coinResolver, coinLists, settings }) => {
  api.get("/coins/:mint/developer", { schema: ofCoin }, async ({ params }) => {
    const coin = await coinResolver.coinAt(params.mint);
    // It is on a screen, so its trades are followed as a listed coin's are.
    coinLists.view(coin);
    return developers.ofCoin(coin);
  });

  api.get("/developers/:address", { schema: ofWallet }, ({ params }) => developers.ofWallet(params.address));

  api.get("/hidden", { schema: { response: { 200: hiddenNamesSchema } } }, async (request) =>
    developers.namesOf((await settings.of(callerOf(request).userId)).hidden),
  );
};
