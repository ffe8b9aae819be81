import { z } from "zod";

const userSchema = z.object({
  id: z.string(),
  accessToken: z.string(),
  username: z.string(),
  photoUrl: z.string().nullable(),
  subscriptionStatus: z.enum(["active", "inactive", "expired"]),
  /** True for a user who is "expired" without ever having had a plan, because their wallet is older than billing. */
  neverPaid: z.boolean(),
  /** Decides how the user can sign in again. */
  account: z.enum(["practice", "owner", "telegram"]),
});
export type User = z.infer<typeof userSchema>;

export const signedInSchema = z.object({
  user: userSchema,
  /** True on the sign-in that made the account. */
  isNew: z.boolean(),
});
export type SignedIn = z.infer<typeof signedInSchema>;

// The hash covers "key=value" lines, so a line break or an odd key could make one set of fields pass for another.
const fieldSchema = z.union([z.string().regex(/^[^\n]*$/, "must be one line"), z.number(), z.boolean()]).nullish();
const wholeNumberSchema = z.union([z.int().nonnegative(), z.string().regex(/^\d{1,19}$/)], "must be a whole number");

/** What Telegram's widget hands over. Fields that it may add later are kept, since the hash covers them too. */
export const telegramLoginSchema = z
  .object({ id: wholeNumberSchema, auth_date: wholeNumberSchema, hash: z.string("is missing") })
  .catchall(fieldSchema)
  .refine((fields) => Object.keys(fields).every((key) => /^\w+$/.test(key)), "A field has a name that is not a word");
export type TelegramLogin = z.infer<typeof telegramLoginSchema>;

export const ownerLoginSchema = z.object({ token: z.string().max(2_000) });
/** The query string with which the issuer sent the browser back. */
export const oidcReturnSchema = z.object({ query: z.string().max(8_000) });
