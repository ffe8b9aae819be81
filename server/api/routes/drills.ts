import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import { errorBodySchema } from "../../../protocol/base/error-body";
import { coinDrillSchema, drilledCoinSchema, launchDrillSchema } from "../../../protocol/instance/drill";
import { RUN_PERCENT } from "../../../protocol/market/limits";
import type { Routes } from "../api";

const PATIENCE_MS = 20_000;
const params = z.object({ name: coinDrillSchema });
const response = { 200: drilledCoinSchema };

/** A network error would name the net's address, so it is never passed on. */
async function relay(netUrl: string, name: string, body: object): Promise<{ mint: string }> {
  const request = { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
  const reply: unknown = await fetch(new URL(`/drill/${name}`, netUrl), request)
    .then((answer) => answer.json())
    .catch(() => null);
  const { data } = drilledCoinSchema.safeParse(reply);
  if (data) return data;
  const refusal = errorBodySchema.safeParse(reply).data;
  if (refusal) throw new Refusal("drill.impossible", refusal.error);
  throw new Refusal("chain.unavailable", "The practice net did not answer.");
}

export const drillRoutes: Routes = (api, { mode, env }) => {
  const netUrl = env.SOLANA_RPC_URL;
  if (mode !== "practice" || netUrl === undefined) return;

  api.post("/drills/launch", { schema: { body: launchDrillSchema, response } }, ({ body }) =>
    relay(netUrl, "launch", body),
  );

  api.post("/drills/:name", { schema: { params, body: drilledCoinSchema, response } }, ({ params: { name }, body }) =>
    name === "run" ? relay(netUrl, "move", { ...body, percent: RUN_PERCENT }) : relay(netUrl, name, body),
  );
};
