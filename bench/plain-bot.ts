import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { Connection, Keypair } from "@solana/web3.js";
import { WebSocketServer } from "ws";
import { serve } from "./child";
import { sdkBuyer } from "./sdk-buyer";

const keys = Keypair.generate();
let connection: Connection;
let buy: Awaited<ReturnType<typeof sdkBuyer>>;

/** The baseline for an order: it takes the same frame, builds with the SDK, signs and sends. It checks and stores nothing. */
const methods = {
  async listen(rpcUrl: string) {
    connection = new Connection(rpcUrl, "confirmed");
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    server.on("connection", (socket) =>
      socket.on("message", async (frame) => {
        const wire = await buy(BigInt(JSON.parse(String(frame)).data.amountLamports));
        await connection.sendRawTransaction(wire, { skipPreflight: true, maxRetries: 0 });
      }),
    );
    await once(server, "listening");
    return { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`, address: keys.publicKey.toBase58() };
  },

  async readState(mint: string) {
    buy = await sdkBuyer(connection, keys, mint);
  },
};

export type Bot = typeof methods;
serve(methods);
