import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { doneSchema } from "../../../protocol/base/done";
import { Refusal } from "../../../protocol/base/errors";
import { solToLamports } from "../../../protocol/solana/money";
import {
  archivedWalletSchema,
  envelopeKeySchema,
  exportedKeySchema,
  landingDelaySchema,
  newWalletSchema,
  paperBalanceSchema,
  type Wallet,
  walletNameSchema,
  walletSchema,
} from "../../../protocol/wallets/wallet";
import { PLAY_MONEY_SOL } from "../../../protocol/wallets/limits";
import {
  withdrawalPreviewSchema,
  withdrawalRequestSchema,
  withdrawalSchema,
  withdrawalTermsSchema,
} from "../../../protocol/wallets/withdrawal";
import { refuseApiKey, requireFreshSignIn } from "../../accounts/caller";
import { deleteWallet, resetPaperWallet } from "../../transfers/wallet-deletion";
import { requireReal, type TradingWallet } from "../../wallets/wallets";
import { callerOf, type Routes } from "../api";

const params = z.object({ id: z.string() });
const deletion = z.object({ force: z.stringbool("must be true or false").default(false) });
const exportRequest = z.object({ sealTo: envelopeKeySchema.optional() }).nullish();
const resetRequest = z.object({ balanceSol: paperBalanceSchema.optional() }).nullish();
const oneWallet = { 200: walletSchema };
const done = { 200: doneSchema };
const DONE = { success: true } as const;

/** The caller's user id. Refuses API keys, for routes that only a signed-in person may use. */
export function personOf(request: FastifyRequest): string {
  const caller = callerOf(request);
  refuseApiKey(caller);
  return caller.userId;
}

export const walletRoutes: Routes = (api, services) => {
  const { wallets, vault, archive, balances, withdrawals, strategies, landingDelay, rpc, mode, clock, log } = services;

  const walletOf = (request: FastifyRequest<{ Params: { id: string } }>): TradingWallet =>
    wallets.require(personOf(request), request.params.id);
  const list = async (userId: string): Promise<Wallet[]> =>
    (await wallets.describe(userId)).map((wallet) => ({
      ...wallet,
      automation_strategy_id: strategies.idForWallet(wallet.id),
    }));
  async function describe({ userId, id }: TradingWallet): Promise<Wallet> {
    const wallet = (await list(userId)).find((listed) => listed.id === id);
    if (!wallet) throw new Refusal("wallet.unknown", "That wallet has been deleted.");
    return wallet;
  }

  api.get("/wallets", { schema: { response: { 200: z.array(walletSchema) } } }, (request) =>
    list(callerOf(request).userId),
  );

  api.get("/wallets/envelope-key", { schema: { response: { 200: envelopeKeySchema } } }, () => vault.envelopeKey());

  api.post("/wallets", { schema: { body: newWalletSchema, response: oneWallet } }, async (request) => {
    const userId = personOf(request);
    const { body } = request;
    if (body.paper) return describe(await wallets.addPaper(userId, body.walletName, solToLamports(body.balanceSol)));
    const { walletName, walletAddress, privateKey } = body;
    const key = await vault.receive(privateKey);
    if (walletAddress !== undefined && walletAddress !== key.address) {
      throw new Refusal("wallet.invalidKey", "The private key does not belong to that walletAddress.");
    }
    return describe(await wallets.add(userId, walletName, key));
  });

  api.post("/wallets/:id/reset", { schema: { params, body: resetRequest, response: oneWallet } }, async (request) => {
    const old = walletOf(request);
    const { balanceSol } = request.body ?? {};
    const strategyId = strategies.idForWallet(old.id);
    const fresh = await resetPaperWallet(
      services,
      old,
      balanceSol === undefined ? undefined : solToLamports(balanceSol),
    );
    await strategies.assign(fresh, strategyId);
    return describe(fresh);
  });

  api.get("/wallets/landing-delay", { schema: { response: { 200: landingDelaySchema } } }, (request) => {
    personOf(request);
    return landingDelay.current();
  });

  api.put("/wallets/:id/activate", { schema: { params, response: done } }, async (request) => {
    await wallets.activate(personOf(request), request.params.id);
    return DONE;
  });

  api.patch("/wallets/:id", { schema: { params, body: walletNameSchema, response: oneWallet } }, async (request) => {
    const wallet = walletOf(request);
    await wallets.rename(wallet.userId, wallet.id, request.body.walletName);
    return describe(wallet);
  });

  api.delete("/wallets/:id", { schema: { params, querystring: deletion, response: done } }, async (request) => {
    await deleteWallet(services, walletOf(request), request.query.force);
    return DONE;
  });

  api.get("/wallets/archive", { schema: { response: { 200: z.array(archivedWalletSchema) } } }, (request) =>
    archive.of(personOf(request)),
  );

  api.post("/wallets/:id/restore", { schema: { params, response: oneWallet } }, async (request) =>
    describe(await archive.restore(personOf(request), request.params.id)),
  );

  const exporting = { params, body: exportRequest, response: { 200: exportedKeySchema } };
  api.post("/wallets/:id/export", { schema: exporting }, async (request) => {
    const wallet = walletOf(request);
    requireReal(wallet);
    requireFreshSignIn(callerOf(request), clock);
    const privateKey = await vault.reveal(wallet, request.body?.sealTo);
    log.info({ walletId: wallet.id }, "a wallet's key was exported");
    return { privateKey };
  });

  api.post("/wallets/:id/play-money", { schema: { params, response: done } }, async (request) => {
    const wallet = walletOf(request);
    requireReal(wallet);
    if (mode !== "practice") throw new Refusal("route.unknown", "Play money exists only in practice mode.");
    await rpc.call("requestAirdrop", [wallet.address, Number(solToLamports(PLAY_MONEY_SOL))], z.string());
    await balances.of(wallet).refresh();
    return DONE;
  });

  api.get("/withdrawals", { schema: { response: { 200: z.array(withdrawalSchema) } } }, (request) =>
    withdrawals.of(personOf(request)),
  );

  const previewing = { params, body: withdrawalTermsSchema, response: { 200: withdrawalPreviewSchema } };
  api.post("/wallets/:id/withdrawals/preview", { schema: previewing }, (request) =>
    withdrawals.preview(walletOf(request), request.body),
  );

  const withdrawing = { params, body: withdrawalRequestSchema, response: { 200: withdrawalSchema } };
  api.post("/wallets/:id/withdrawals", { schema: withdrawing }, (request) =>
    withdrawals.send(callerOf(request), walletOf(request), request.body),
  );
};
