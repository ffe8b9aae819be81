import { z } from "zod";
import { walletSchema } from "../../../protocol/wallet";
import { callerOf, type Routes } from "../api";

const params = z.object({ id: z.string() });

export const walletRoutes: Routes = (api, { wallets, strategies }) => {
  api.get("/wallets", { schema: { response: { 200: z.array(walletSchema) } } }, async (request) =>
    (await wallets.describe(callerOf(request).userId)).map((wallet) => ({
      ...wallet,
      automation_strategy_id: strategies.idForWallet(wallet.id),
    })),
  );

  api.put("/wallets/:id/activate", { schema: { params } }, async (request) => {
    await wallets.activate(callerOf(request).userId, request.params.id);
    return { success: true };
  });
};
