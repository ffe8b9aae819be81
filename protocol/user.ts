import { z } from "zod";

const userSchema = z.object({
  id: z.string(),
  accessToken: z.string(),
  username: z.string(),
  photoUrl: z.string().nullable(),
  subscriptionStatus: z.enum(["active", "inactive", "expired"]),
});
export type User = z.infer<typeof userSchema>;

export const signedInSchema = z.object({ user: userSchema });
