import { z } from "zod";
import { addressSchema } from "./address";

export const coinQuerySchema = z.union(
  [
    z.object({ postId: z.string().min(1).max(200) }),
    z.object({ mint: addressSchema }),
    z.object({ list: z.literal("new") }),
  ],
  'needs a postId, a mint or list: "new"',
);
/** Which coins a client is looking at. */
export type CoinQuery = z.infer<typeof coinQuerySchema>;

export function sameQuery(a: CoinQuery, b: CoinQuery): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
