import type { FollowerParts } from "../../server/posts/followers/parts";
import { FollowerRecords } from "../../server/posts/followers/records";
import { SmartFollowers } from "../../server/posts/followers/smart-followers";
import { connectX } from "../sources/x";
import type { Given, Wired } from "./infrastructure";

export async function wireFollowers({ db, env, clock, log }: Given): Promise<Wired<FollowerParts>> {
  const smartFollowers = new SmartFollowers(await FollowerRecords.load(db), connectX(env, clock), clock, log);
  return { parts: { smartFollowers }, running: [smartFollowers] };
}
