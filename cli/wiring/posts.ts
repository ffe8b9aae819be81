import { PostFeed } from "../../server/posts/feed/post-feed";
import { type FollowerLookup, PostPresenter } from "../../server/posts/feed/presenter";
import type { PostParts } from "../../server/posts/parts";
import type { PostSource } from "../../server/posts/sources/source";
import { SourceHealth } from "../../server/posts/sources/source-health";
import { WatchList } from "../../server/posts/watch-list/watch-list";
import { WatchListSync } from "../../server/posts/watch-list/watch-list-sync";
import { sourceDefinitions, sourceLabels } from "../sources";
import type { SourceDefinition, WiredSource } from "../sources/definition";
import { x } from "../sources/x";
import type { Given, Wired } from "./infrastructure";
import { readPostSettings } from "./post-settings";

type Needs = Pick<Given<"imageLinks">, "env" | "db" | "clock" | "log" | "postSources" | "imageLinks"> & {
  smartFollowers: FollowerLookup;
};

export async function wirePosts(needs: Needs): Promise<Wired<PostParts>> {
  const { env, db, clock, log, postSources, imageLinks, smartFollowers } = needs;
  const settings = readPostSettings(postSources ? { ...env, POST_SOURCES: "none" } : env);
  const { BELIEVE_HANDLE: launcher, isOn, whyOff } = settings;
  const isUsed = ({ labels }: SourceDefinition): boolean => labels.some(({ name }) => isOn(name));
  const list = await WatchList.load({ db, clock }, isUsed(x) ? launcher : null, settings.WATCHED_ACCOUNTS);

  const wired: WiredSource[] = [];
  for (const source of sourceDefinitions.filter(isUsed))
    wired.push(await source.wire({ env, db, clock, log, list, launcher, isOn }));

  const inUse = [...wired.flatMap(({ sources }) => sources), ...(postSources ?? [])];
  const sources = sourceLabels.map((label): PostSource => {
    const { name } = label;
    const health = new SourceHealth(label, clock);
    health.set("off", whyOff(name));
    return inUse.find((source) => source.health.label.name === name) ?? { health, start: () => () => undefined };
  });

  const posts = new PostFeed(sources, new PostPresenter(imageLinks, smartFollowers));
  const watchers = wired.flatMap((source) => source.watchers ?? []);
  const lookups = wired.reduce((all, source) => ({ ...all, ...source.lookups }), {});
  const watching = new WatchListSync(list, watchers, lookups);
  const ofSources = wired.reduce((all, source) => ({ ...all, ...source.parts }), {});
  return {
    parts: { posts, watching, postSpending: null, postWebhook: null, ...ofSources },
    running: [...wired.flatMap((source) => source.running ?? []), posts, watching],
  };
}
