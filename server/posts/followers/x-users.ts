import { z } from "zod";
import type { SmartFollower } from "../../../protocol/posts/post";
import { X_PRICES, type XApi, XError } from "../x/x-api";
import { unescaped } from "../x/x-text";

export const ENTRY_CENTS = Math.round(X_PRICES.user * 100);
export const PROFILES_PER_CALL = 100;
export const ENTRIES_PER_PAGE = 1_000;

const PROFILE_FIELDS = "description,profile_image_url,protected,public_metrics,verified,verified_type";

const idSchema = z.string().regex(/^\d+$/);
const problemsSchema = z.array(z.object({ title: z.string(), detail: z.string(), value: z.string() }).partial());

const userSchema = z.object({
  id: idSchema,
  name: z.string(),
  username: z.string(),
  description: z.string().default(""),
  profile_image_url: z.string().default(""),
  protected: z.boolean().default(false),
  verified: z.boolean().default(false),
  verified_type: z.string().default("none"),
  public_metrics: z.object({ followers_count: z.number(), following_count: z.int() }),
});

const usersSchema = z
  .object({ data: z.array(userSchema).optional(), errors: problemsSchema.optional() })
  .refine(({ data, errors }) => data ?? errors);

const pageSchema = z
  .object({
    data: z.array(z.object({ id: idSchema })).optional(),
    errors: problemsSchema.optional(),
    meta: z.object({ next_token: z.string().optional() }).optional(),
  })
  .refine(({ data, errors, meta }) => data ?? errors ?? meta);

export interface LookedUp {
  profile?: SmartFollower;
  /** Why its list cannot be read. */
  problem?: string;
}

export interface Page {
  ids: string[];
  nextToken: string | null;
  problem?: string;
}

const NO_ACCOUNT = "X has no account with this handle.";
const PROTECTED = "Its list is protected.";

function problemOf({ title = "", detail = "" }: { title?: string; detail?: string } = {}): string | undefined {
  if (/suspended/i.test(detail)) return "X has suspended it.";
  if (/authoriz|forbidden/i.test(title)) return PROTECTED;
  return /not found/i.test(title) ? NO_ACCOUNT : undefined;
}

function toProfile(user: z.infer<typeof userSchema>): SmartFollower {
  return {
    id: user.id,
    name: user.name,
    username: user.username,
    image: user.profile_image_url,
    isVerified: user.verified || user.verified_type !== "none",
    following: user.public_metrics.following_count,
    followers: user.public_metrics.followers_count,
    description: unescaped(user.description),
  };
}

/** One answer for each handle, in order. */
export async function lookUp(x: XApi, handles: string[], signal: AbortSignal): Promise<LookedUp[]> {
  const query = { usernames: handles.join(), "user.fields": PROFILE_FIELDS };
  const { data = [], errors = [] } = await x.call("GET /2/users/by", usersSchema, { query, signal });
  return handles.map((handle) => {
    const isIt = (name = ""): boolean => name.toLowerCase() === handle.toLowerCase();
    const user = data.find(({ username }) => isIt(username));
    if (user) return { profile: toProfile(user), problem: user.protected ? PROTECTED : undefined };
    return { problem: problemOf(errors.find(({ value }) => isIt(value))) ?? NO_ACCOUNT };
  });
}

export async function readFollowing(
  x: XApi,
  { id, token, size }: { id: string; token: string | null; size: number },
  signal: AbortSignal,
): Promise<Page> {
  const call = { params: { id }, query: { max_results: size, pagination_token: token ?? undefined }, signal };
  const { data = [], errors = [], meta } = await x.call("GET /2/users/:id/following", pageSchema, call);
  const problem = meta || data.length > 0 ? undefined : problemOf(errors[0]);
  const nextToken = meta?.next_token ?? null;
  // Mistaking either for the end of the list would make the index report false zeros.
  if ((!meta && data.length === 0 && !problem) || (nextToken !== null && nextToken === token))
    throw new XError("server", "X's answer could not be read.", 200);
  return { ids: data.map((user) => user.id), nextToken, problem };
}
