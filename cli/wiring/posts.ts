import { type SourceName, sourceNameSchema } from "../../protocol/posts/sources";
import { Bluesky } from "../../server/posts/bluesky/bluesky";
import { BlueskyApi } from "../../server/posts/bluesky/bluesky-api";
import { PostFeed } from "../../server/posts/feed/post-feed";
import { type FollowerLookup, PostPresenter } from "../../server/posts/feed/presenter";
import type { PostParts } from "../../server/posts/parts";
import type { PostSource } from "../../server/posts/sources/source";
import { SourceHealth } from "../../server/posts/sources/source-health";
import { Spending } from "../../server/posts/sources/spending";
import type { SyncJob } from "../../server/posts/sources/sync-job";
import { WatchList } from "../../server/posts/watch-list/watch-list";
import { type Watcher, WatchListSync } from "../../server/posts/watch-list/watch-list-sync";
import { Webhook } from "../../server/posts/webhook/webhook";
import type { XAccount } from "../../server/posts/x/x-account";
import { XActivity } from "../../server/posts/x/x-activity";
import type { XApi } from "../../server/posts/x/x-api";
import { XFilteredStream } from "../../server/posts/x/x-filtered-stream";
import { XPostLookup } from "../../server/posts/x/x-lookup";
import { XRules } from "../../server/posts/x/x-rules";
import { XSubscriptions } from "../../server/posts/x/x-subscriptions";
import { xUserLookup } from "../../server/posts/x/x-users";
import type { Given, Wired } from "./infrastructure";
import { type PostSettings, readPostSettings } from "./post-settings";
import { connectX } from "./x-settings";

type Needs = Pick<Given<"imageLinks">, "env" | "db" | "clock" | "log" | "postSources" | "imageLinks"> & {
  smartFollowers: FollowerLookup;
};

interface XSources {
  sources: PostSource[];
  watchers: Watcher[];
  lookup: SyncJob;
  spending: Spending;
}

async function wireX(api: XApi, list: WatchList, settings: PostSettings, needs: Needs): Promise<XSources> {
  const spending = await Spending.load(settings.X_DAILY_CAP_USD, needs);
  const basics = { api, spending, list, clock: needs.clock, log: needs.log };
  const x: XAccount = {
    ...basics,
    userLookup: xUserLookup(basics),
    postLookup: new XPostLookup(api, spending, settings.X_LOOKUP_WORD),
    launcher: settings.BELIEVE_HANDLE,
  };
  const subscriptions = new XSubscriptions(x, settings.X_SUBSCRIPTION_LIMIT);
  const rules = new XRules(x, settings.X_RULE_LIMIT);
  const isOn = (name: SourceName): boolean => settings.whyOff(name) === null;
  const sources = [new XActivity(x, subscriptions, !isOn("x-stream")), new XFilteredStream(x, rules)];
  return {
    sources: sources.filter(({ health }) => isOn(health.name)),
    watchers: [subscriptions, rules].filter(({ source }) => isOn(source)),
    lookup: x.userLookup,
    spending,
  };
}

function wireBluesky(list: WatchList, settings: PostSettings, xIsOn: boolean, { clock, log }: Needs): Bluesky {
  const nobodyIsWatched = (): boolean =>
    list.all(xIsOn ? undefined : "bluesky").every((account) => list.isLauncher(account) || account.missing);
  const choice = settings.BLUESKY_COIN_POSTS;
  return new Bluesky({
    jetstreamUrls: settings.BLUESKY_JETSTREAM_URL,
    api: new BlueskyApi(settings.BLUESKY_API_URL, clock),
    showsCoinPosts: () => choice === "on" || (choice === "auto" && nobodyIsWatched()),
    list,
    clock,
    log,
  });
}

export async function wirePosts(needs: Needs): Promise<Wired<PostParts>> {
  const { env, clock, postSources } = needs;
  const settings = readPostSettings(postSources ? { ...env, POST_SOURCES: "none" } : env);
  const { BELIEVE_HANDLE: launcher, WEBHOOK_SECRET: secret, whyOff } = settings;
  const api = whyOff("x-activity") === null || whyOff("x-stream") === null ? connectX(env, clock) : undefined;
  const list = await WatchList.load(needs, api ? launcher : null, settings.WATCHED_ACCOUNTS);

  const x = api && (await wireX(api, list, settings, needs));
  const bluesky = whyOff("bluesky") === null ? [wireBluesky(list, settings, x !== undefined, needs)] : [];
  const webhook =
    whyOff("webhook") === null && secret !== undefined
      ? [new Webhook({ secret, silenceMs: settings.WEBHOOK_SILENCE_SECONDS * 1_000, launcher, clock })]
      : [];
  const running = [...(x?.sources ?? []), ...bluesky, ...webhook, ...(postSources ?? [])];
  const sources = sourceNameSchema.options.map((name): PostSource => {
    const health = new SourceHealth(name, clock);
    health.set("off", whyOff(name));
    return running.find((source) => source.health.name === name) ?? { health, start: () => () => undefined };
  });

  const posts = new PostFeed(sources, new PostPresenter(needs.imageLinks, needs.smartFollowers));
  const watching = new WatchListSync(list, [...(x?.watchers ?? []), ...bluesky], {
    ...(x && { x: x.lookup }),
    ...(bluesky[0] && { bluesky: bluesky[0].lookup }),
  });
  return {
    parts: { posts, watching, postSpending: x?.spending ?? null, postWebhook: webhook[0] ?? null },
    running: [...(x ? [x.spending] : []), posts, watching],
  };
}
