import { z } from "zod";
import { amountTextSchema } from "../solana/schemas";

export const MOST_API_KEYS = 10;
const MOST_NAME_LENGTH = 40;

const capsSchema = z.object({
  perOrderLamports: amountTextSchema,
  perDayLamports: amountTextSchema,
  slippagePercent: z.number().min(0.01, "must be at least 0.01%").max(100, "must be at most 100%"),
  /** The tip and the priority fee together. */
  tipLamports: amountTextSchema,
});

export const apiKeyRequestSchema = capsSchema.extend({
  name: z.string().trim().min(1, "is needed").max(MOST_NAME_LENGTH, `must be at most ${MOST_NAME_LENGTH} characters`),
});
export type ApiKeyRequest = z.infer<typeof apiKeyRequestSchema>;

const apiKeySchema = capsSchema.extend({
  id: z.string(),
  name: z.string(),
  /** The key's last four characters, to tell which script holds it. */
  ending: z.string(),
  createdAt: z.string(),
  lastUsedAt: z.string().nullable(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

/** The only reply that ever holds the key itself. */
export const newApiKeySchema = apiKeySchema.extend({ key: z.string() });
export type NewApiKey = z.infer<typeof newApiKeySchema>;

export const apiKeyListSchema = z.object({
  /** Whether the user's plan includes API keys. */
  allowed: z.boolean(),
  keys: z.array(apiKeySchema),
});
export type ApiKeyList = z.infer<typeof apiKeyListSchema>;
