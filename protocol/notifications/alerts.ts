import { z } from "zod";

export const alertDeliverySchema = z.object({
  /** Why this user's Telegram alerts are failing. Null while no problem is known. */
  telegramObstacle: z.string().nullable(),
  /** Whether a message can even be tried. */
  telegramSetUp: z.boolean(),
});
export type AlertDelivery = z.infer<typeof alertDeliverySchema>;
