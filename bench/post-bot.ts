import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { Connection, Keypair, PublicKey } from "@solana/web3.js";
import { serve } from "./child";
import { bondingCurvePda, OnlinePumpSdk, PUMP_SDK, signBuy } from "./sdk-buyer";

const ADDRESS = /[1-9A-HJ-NP-Za-km-z]{32,44}/;
const LAMPORTS = 10_000_000n;
const keys = Keypair.generate();

/** The baseline for a rule: it buys the address in any post that it is sent. It checks and stores nothing. */
const methods = {
  async listen(rpcUrl: string) {
    const connection = new Connection(rpcUrl, "confirmed");
    const online = new OnlinePumpSdk(connection);
    const [global, feeConfig] = await Promise.all([online.fetchGlobal(), online.fetchFeeConfig()]);

    /** `fetchBuyState` takes the coin's token program, which is the owner of its mint. */
    async function readAsDocumented(mint: PublicKey) {
      const tokenProgram = (await connection.getAccountInfo(mint))!.owner;
      return { tokenProgram, ...(await online.fetchBuyState(mint, keys.publicKey, tokenProgram)) };
    }

    /** It goes around the SDK's reader, and always has the token account created. */
    async function readInOneCall(mint: PublicKey) {
      const [mintAccount, curve] = await connection.getMultipleAccountsInfo([mint, bondingCurvePda(mint)]);
      return {
        tokenProgram: mintAccount!.owner,
        bondingCurveAccountInfo: curve,
        bondingCurve: PUMP_SDK.decodeBondingCurve(curve),
        associatedUserAccountInfo: null,
      };
    }

    const server = createServer(async (request, response) => {
      const { posts } = (await json(request)) as { posts: [{ text: string }] };
      const mint = new PublicKey(ADDRESS.exec(posts[0].text)![0]);
      const read = request.url === "/tuned" ? readInOneCall : readAsDocumented;
      const [coin, { blockhash }] = await Promise.all([read(mint), connection.getLatestBlockhash()]);
      const state = { global, feeConfig, mint, user: keys.publicKey, ...coin };
      const wire = await signBuy(state, keys, blockhash, LAMPORTS);
      await connection.sendRawTransaction(wire, { skipPreflight: true, maxRetries: 0 });
      response.end();
    });
    server.keepAliveTimeout = 60_000;
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, address: keys.publicKey.toBase58() };
  },
};

export type PostBot = typeof methods;
serve(methods);
