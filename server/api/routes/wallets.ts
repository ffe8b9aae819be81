import { z } from "zod";
import { walletSchema } from "../../../protocol/wallet";
import { callerOf, type Routes } from "../api";

const params = z.object({ id: z.string() });

export const walletRoutes: Routes = (api, { wallets }) => {
  api.get("/wallets", { schema: { response: { 200: z.array(walletSchema) } } }, (request) =>
    wallets.describe(callerOf(request).userId),
  );

  api.put("/wallets/:id/activate", { schema: { params } }, async (request) => {
    await wallets.activate(callerOf(request).userId, request.params.id);
    return { success: true };
  });
};
