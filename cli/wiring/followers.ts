import type { FollowerParts } from "../../server/followers/parts";
import { FollowerRecords } from "../../server/followers/records";
import { SmartFollowers } from "../../server/followers/smart-followers";
import type { Given, Wired } from "./surroundings";
import { connectX } from "./x-settings";

export async function wireFollowers({ db, env, clock, log }: Given): Promise<Wired<FollowerParts>> {
  const smartFollowers = new SmartFollowers(await FollowerRecords.load(db), connectX(env, clock), clock, log);
  return { parts: { smartFollowers }, running: [smartFollowers] };
}
