import { z } from "zod";

const SIZE_RANGE = "must be a whole number of megabytes, at least 32";
const COUNT_RANGE = "must be a whole number from 0 to 365";
const wholeNumber = (range: string): z.ZodType<number, string> => z.string().regex(/^\d+$/, range).transform(Number);

export const operationsSettingsSchema = z.object({
  METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, "must be at least 16 characters, with no spaces")
    .optional(),
  MIN_FREE_DISK_MB: wholeNumber(SIZE_RANGE).pipe(z.number().min(32, SIZE_RANGE)).default(100),
  DAILY_BACKUPS_KEPT: wholeNumber(COUNT_RANGE).pipe(z.number().max(365, COUNT_RANGE)).default(7),
});
