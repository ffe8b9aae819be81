import { z } from "zod";

export const alertDeliverySchema = z.object({
  /** Null while nothing is known to stand in the way of this user's Telegram alerts. */
  telegramObstacle: z.string().nullable(),
  /** Whether a message can even be tried. */
  telegramSetUp: z.boolean(),
});
export type AlertDelivery = z.infer<typeof alertDeliverySchema>;
