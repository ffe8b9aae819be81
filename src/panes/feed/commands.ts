import type { Post } from "../../../protocol/posts/post";
import type { SettingsChange } from "../../../protocol/accounts/settings-change";
import type { Command } from "../../commands/command";
import { saveAndReport } from "../../services/account/settings";
import { settings$, settingsOrDefaults } from "../../state/account";
import { openVideo$ } from "../../state/feed";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { copyText } from "../../ui/controls/use-copy";
import { likeUrl, replyUrl } from "./links";
import { showSmartFollowers, showWholePost } from "./post-dialogs";
import { videoKey, videoUrl } from "./video";
import { onPost } from "./on-post";

const visit = (url: string): void => void open(url, "_blank", "noopener,noreferrer");

async function copyLink({ url }: Post): Promise<void> {
  if (await copyText(url)) toast.success("Copied!", { id: "copied", description: url });
}

function firstVideo(post: Post): string | undefined {
  return [post, post.quoted_tweet].flatMap(
    (part) => part?.mediaDetails.filter(videoUrl).map((media) => videoKey(part, media)) ?? [],
  )[0];
}

function blacklist({ source, user: { screen_name: handle } }: Post): void {
  const change: SettingsChange =
    source === "believe"
      ? { believeTweets: { believeTweetBlacklistedAccounts: { add: [handle] } } }
      : { twitterFeed: { blacklistedAccounts: { add: [handle] } } };
  saveAndReport(change, `@${plain(handle)} is blacklisted. Settings has the list.`);
}

const soundIsOn = (): boolean => settingsOrDefaults().twitterFeed.soundNotificationsEnabled;

function toggleSound(): void {
  const on = !soundIsOn();
  saveAndReport({ twitterFeed: { soundNotificationsEnabled: on } }, `Sound is ${on ? "on" : "off"}.`);
}

export const feedCommands: Command[] = [
  onPost({
    id: "feed.expand",
    title: "Show the whole post and its author",
    keys: ["e"],
    hint: "expand",
    run: showWholePost,
  }),
  onPost({ id: "feed.open", title: "Open the post on its site", keys: ["o"], run: ({ url }) => visit(url) }),
  onPost({ id: "feed.copyLink", title: "Copy the post's link", keys: ["c"], run: (post) => void copyLink(post) }),
  onPost({
    id: "feed.smartFollowers",
    title: "Show the author's smart followers",
    keys: ["f"],
    fits: ({ user }) => user.network === undefined,
    run: ({ user }) => showSmartFollowers(user),
  }),
  onPost({
    id: "feed.playVideo",
    title: "Play or stop the post's video",
    keys: ["p"],
    fits: (post) => firstVideo(post) !== undefined,
    run: (post) => openVideo$.set(openVideo$.peek() === firstVideo(post) ? null : (firstVideo(post) ?? null)),
  }),
  onPost({
    id: "feed.reply",
    title: "Reply to the post on its site",
    keys: ["r"],
    run: (post) => visit(replyUrl(post)),
  }),
  onPost({ id: "feed.like", title: "Like the post on its site", run: (post) => visit(likeUrl(post)) }),
  onPost({
    id: "feed.blacklist",
    title: "Blacklist the post's author",
    fits: ({ user }) => user.screen_name !== "" && settings$.get() !== null,
    run: blacklist,
  }),
  {
    id: "feed.toggleSound",
    title: "Turn all sound on or off",
    group: "Feed",
    detail: () => (soundIsOn() ? "Now on" : "Now off"),
    run: toggleSound,
  },
];
