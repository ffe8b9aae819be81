import { z } from "zod";
import { followedWalletSchema, followRequestSchema } from "../../../protocol/market/followed";
import { addressSchema } from "../../../protocol/solana/schemas";
import { callerOf, type Routes } from "../api";

const path = "/followed-wallets";
const params = z.object({ address: addressSchema });
/** Each route answers with the whole list. */
const response = { 200: z.array(followedWalletSchema) };

export const followedRoutes: Routes = (api, { followedWallets }) => {
  api.get(path, { schema: { response } }, (request) => followedWallets.of(callerOf(request).userId));

  api.post(path, { schema: { body: followRequestSchema, response } }, async (request) => {
    const { userId } = callerOf(request);
    await followedWallets.follow(userId, request.body);
    return followedWallets.of(userId);
  });

  api.delete(`${path}/:address`, { schema: { params, response } }, async (request) => {
    const { userId } = callerOf(request);
    await followedWallets.unfollow(userId, request.params.address);
    return followedWallets.of(userId);
  });
};
