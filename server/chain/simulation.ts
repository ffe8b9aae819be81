import { z } from "zod";
import type { Address } from "../../protocol/solana/address";
import { toWire } from "./encoding/template";
import { ACCOUNT_OPTIONS, accountSchema, atSlot, COMMITMENT, type Rpc } from "./rpc";

const NO_SIGNATURE = Buffer.alloc(64);
const simulationSchema = atSlot(
  z.object({
    err: z.unknown().default(null),
    logs: z.array(z.string()).nullish(),
    accounts: z.array(accountSchema).nullish(),
    unitsConsumed: z.number().nullish(),
  }),
);

/** With no signature, the node can run the message but never send it. `addresses` are read back afterwards. */
export function simulateUnsigned(
  rpc: Rpc,
  message: Buffer,
  addresses?: Address[],
): Promise<z.output<typeof simulationSchema>> {
  const options = {
    commitment: COMMITMENT,
    encoding: "base64",
    sigVerify: false,
    replaceRecentBlockhash: true,
    accounts: addresses && { encoding: ACCOUNT_OPTIONS.encoding, addresses },
  };
  return rpc.call("simulateTransaction", [toWire(NO_SIGNATURE, message).toString("base64"), options], simulationSchema);
}
