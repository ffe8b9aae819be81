import type { z } from "zod";
import { settingsReplySchema } from "../../../protocol/accounts/settings";
import { settingsChangeSchema } from "../../../protocol/accounts/settings-change";
import { PRESET_NUMBERS, presetSection } from "../../../protocol/trading/presets";
import { refuseApiKey } from "../../accounts/caller";
import { callerOf, type Routes } from "../api";

const response = { 200: settingsReplySchema };

export const settingsRoutes: Routes = (api, { settings, wallets, strategies }) => {
  async function replyFor(userId: string): Promise<z.infer<typeof settingsReplySchema>> {
    const active = (await wallets.describe(userId)).find(({ isActive }) => isActive);
    return { ...(await settings.of(userId)), activeWallet: active?.id ?? null };
  }

  api.get("/settings", { schema: { response } }, (request) => replyFor(callerOf(request).userId));

  api.patch("/settings", { schema: { body: settingsChangeSchema, response } }, async (request) => {
    const caller = callerOf(request);
    // An API key could otherwise lift the user's limits, or change what their next key press spends.
    refuseApiKey(caller);
    for (const number of PRESET_NUMBERS) {
      const strategyId = request.body[presetSection(number)]?.strategyId;
      if (typeof strategyId === "string") strategies.require(caller.userId, strategyId);
    }
    await settings.change(caller.userId, request.body);
    return replyFor(caller.userId);
  });
};
