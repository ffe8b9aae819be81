import { z } from "zod";
import { obtain } from "../../protocol/base/obtain";
import { inChunks } from "../base/queues";
import type { Commitment } from "./nodes/commitment";
import { type AtSlot, atSlot, faultSchema, type Rpc } from "./rpc";

const MOST_SIGNATURES_PER_CALL = 256;

const statusSchema = z.object({
  slot: z.number(),
  err: faultSchema,
  confirmationStatus: z.string().nullish(),
});
export type SignatureStatus = z.infer<typeof statusSchema>;

/** Cached by the number of signatures, because a schema is slow to build. */
const replySchemas = new Map<number, z.ZodType<AtSlot<(SignatureStatus | null)[]>>>();

export const hasReached = (
  commitment: Commitment,
  status: SignatureStatus | null | undefined,
): status is SignatureStatus => status?.confirmationStatus === commitment || status?.confirmationStatus === "finalized";

/** Each signature's status, with the slot at which the node gave it. A short reply is refused, as it proves nothing. */
export async function statusesOf(
  rpc: Rpc,
  signatures: string[],
  searchTransactionHistory = false,
): Promise<AtSlot<SignatureStatus | null>[]> {
  async function ask(chunk: string[]): Promise<AtSlot<SignatureStatus | null>[]> {
    const params = searchTransactionHistory ? [chunk, { searchTransactionHistory }] : [chunk];
    const schema = obtain(replySchemas, chunk.length, () =>
      atSlot(z.array(statusSchema.nullable()).length(chunk.length)),
    );
    const { slot, value } = await rpc.call("getSignatureStatuses", params, schema);
    return value.map((status) => ({ slot, value: status }));
  }
  return (await Promise.all(inChunks(signatures, MOST_SIGNATURES_PER_CALL).map(ask))).flat();
}
