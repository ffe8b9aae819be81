import { z } from "zod";
import { sameHandle } from "../../../protocol/posts/handles";
import { SyncJob, RetryLater } from "../sources/sync-job";
import { awaitsLookup, type Found, type Watched } from "../watch-list/watch-list";
import type { XAccount } from "./x-account";
import { XError } from "./x-api";
import { xErrorsSchema, xUserSchema } from "./x-schema";

const USERS_PER_CALL = 100;
const NO_SUCH_ACCOUNT = "X has no account with this handle.";
const replySchema = z.object({ data: z.array(xUserSchema).default([]), errors: xErrorsSchema });
type Reply = z.infer<typeof replySchema>;

/** One longer handle makes X refuse the whole call. */
export const fitsX = ({ handle }: Watched): boolean => handle.length <= 15;

function resultFor({ handle }: Watched, { data, errors }: Reply): Found | string {
  const user = data.find(({ username }) => sameHandle(username, handle));
  if (user?.protected) return "This account's posts are private.";
  if (user) return { account_id: user.id, name: user.name, followers: user.public_metrics?.followers_count ?? null };
  const error = errors.find(({ value = "" }) => sameHandle(value, handle));
  return error?.detail?.includes("suspended") ? "X has suspended this account." : NO_SUCH_ACCOUNT;
}

const SHARE_SPENT = "Today's share of X_DAILY_CAP_USD for looking up accounts is spent.";

/** Resolves each watched handle to an id, once. Following the id means that a handle's new owner is not followed. */
export function xUserLookup(x: Pick<XAccount, "api" | "spending" | "list" | "clock" | "log">): SyncJob {
  const { api, spending, list } = x;

  async function ask(accounts: Watched[], signal: AbortSignal): Promise<Reply> {
    const query = { usernames: accounts.map(({ handle }) => handle).join(), "user.fields": "public_metrics,protected" };
    try {
      return await api.call("GET /2/users/by", replySchema, { query, signal });
    } catch (error) {
      if (error instanceof XError && error.status === 400 && !accounts.some(fitsX)) return { data: [], errors: [] };
      throw error;
    }
  }

  async function findAll(signal: AbortSignal): Promise<void> {
    for (;;) {
      const waiting = list.all("x").filter(awaitsLookup);
      if (waiting.length === 0) return;
      const alike = waiting.some(fitsX) ? waiting.filter(fitsX) : waiting;
      const accounts = alike.slice(0, Math.min(USERS_PER_CALL, spending.lookupsLeft));
      if (accounts.length === 0) throw new RetryLater(SHARE_SPENT, spending.resetsAt - x.clock.now());
      const reply = await ask(accounts, signal);
      spending.chargeLookups(reply.data);
      await list.noteLookups(accounts.map((account) => [account, resultFor(account, reply)]));
    }
  }

  return new SyncJob("look up accounts on X", findAll, x);
}
