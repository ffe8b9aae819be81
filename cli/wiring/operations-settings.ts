import { z } from "zod";
import { wholeNumber } from "../settings/settings";

export const operationsSettingsSchema = z.object({
  METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, "must be at least 16 characters, with no spaces")
    .optional(),
  MIN_FREE_DISK_MB: wholeNumber(32, Infinity, "must be a whole number of megabytes, at least 32").default(100),
  DAILY_BACKUPS_KEPT: wholeNumber(0, 365).default(7),
});
