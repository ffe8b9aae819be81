import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { onTestFinished } from "vitest";
import type { Notice } from "../../protocol/notifications/notice";
import { buildApp } from "../../server/api/app";
import { startRig } from "./rig";
import { strictLog } from "./strict-log";

export const DAY_MS = 86_400_000;

export function newKey() {
  const { publicKey, secretKey } = Keypair.generate();
  return { address: publicKey.toBase58(), bytes: secretKey, text: bs58.encode(secretKey) };
}

/** The rig behind its HTTP routes, with a calendar that can skip days. */
export async function startFundsRig(overrides: Parameters<typeof startRig>[0] = {}) {
  const logLines: string[] = [];
  const rig = await startRig({ log: strictLog(logLines), ...overrides });
  const notices: Notice[] = [];
  const serve = () => {
    rig.engine.notices.listen((notice) => notices.push(notice));
    return buildApp(rig.engine, { ownNames: [] });
  };
  let app = await serve();
  onTestFinished(() => app.close());

  const client = (token: string) => async (method: string, path: string, payload?: object) => {
    const headers = { authorization: `Bearer ${token}` };
    const reply = await app.inject({ method: method as "GET", url: `/api${path}`, headers, payload });
    return { status: reply.statusCode, body: reply.json() };
  };

  async function signIn(identity: string) {
    const { id } = await rig.engine.users.admit(identity, { username: identity, photoUrl: null });
    const call = client((await rig.engine.sessions.begin(id)).accessToken);
    async function addWallet(walletName: string, lamports = 0n) {
      const key = newKey();
      if (lamports > 0n) rig.world.chain.fund(key.address, lamports);
      const { body } = await call("POST", "/wallets", { walletName, privateKey: key.text });
      await rig.clock.advance(400);
      return { ...key, id: body.id as string };
    }
    return { id, call, addWallet, get: async (path: string) => (await call("GET", path)).body };
  }

  let skipped = 0;
  const now = rig.clock.now.bind(rig.clock);
  // A spy would record every call, and keep the whole rig in memory for as long as the worker lives.
  rig.clock.now = () => now() + skipped;
  return {
    rig,
    notices,
    logLines,
    client,
    signIn,
    /** Moves the date without running the timers in between. */
    skip: (ms: number) => void (skipped += ms),
    async restart(whileDown?: () => Promise<void>) {
      await app.close();
      await rig.restart(whileDown);
      app = await serve();
      await rig.clock.advance(1_500);
    },
  };
}
