import type { Post } from "../../../protocol/posts/post";
import { addressesIn } from "../../../protocol/text/addresses";
import type { Command } from "../../commands/command";
import { openPalette } from "../../commands/palette/Palette";
import { ruleLineFor, writeRule } from "../../commands/rule-line/write-rule";
import { isOneWord } from "../../commands/rule-line/one-word";
import { buyAmountSol } from "../../commands/trades";
import { activeWallet, nameOf, NO_WALLET, notLoaded, settings$, settingsOrDefaults } from "../../state/account";
import { feed } from "../../state/feed";
import { automation$ } from "../../state/trading/automation";
import { afterFirstPaint } from "../../ui/after-first-paint";
import { cardCoins$ } from "../tokens/posts/post-coins";
import { brieflyArmed, disarm, isArming, ruleOnPost } from "./armed-posts";
import { onPost } from "./on-post";

/** Calling it starts the fetch. */
export const postArmer = afterFirstPaint(() => import("./arm-post"));

const pickOf = ({ text }: Post): string => (/\$\p{L}/u.test(text) && addressesIn(text).length === 0 ? "ticker" : "ca");

/** It names the preset on screen, whose choice may not have reached the server yet. */
const armingLine = (): string =>
  `${ruleLineFor(`post ${feed.current()?.id_str ?? ""}`)}p${settingsOrDefaults().presets.active}`;

function whyNotArmed(): string | undefined {
  const postId = feed.current()?.id_str;
  if (postId === undefined || !isOneWord(postId)) return "Put the cursor on a post first.";
  if (!settings$.get()) return notLoaded("settings");
  if (!activeWallet()) return NO_WALLET;
  if (automation$.get().status !== "fresh") return "The server cannot be reached, so nothing was armed.";
  if (isArming(postId) || ruleOnPost(postId)) return "This post is already armed.";
  return cardCoins$(postId).get().count > 0 ? "This post already has a coin." : undefined;
}

/** Until the code that arms it has come, the line opens in the palette. */
function armPost(): void {
  const post = feed.current();
  const wallet = activeWallet();
  const loaded = postArmer();
  if (post && wallet && loaded) loaded.armPost(post.id_str, armingLine(), wallet);
  else openPalette({ text: `${armingLine()} ` });
}

export const ruleCommands: Command[] = [
  onPost({
    id: "feed.writeRule",
    title: "Write a rule for the post's author",
    keys: ["a"],
    fits: ({ user }) => isOneWord(user.screen_name),
    run: (post) => writeRule(`@${post.user.screen_name} ${pickOf(post)}`),
  }),
  {
    id: "trade.armPost",
    title: "Arm the post: buy its first coin",
    aliases: ["snipe"],
    group: "Trade",
    pane: "feed",
    keys: ["shift+w"],
    hint: "arm",
    detail: () => `${buyAmountSol(false) ?? "…"} SOL within a minute · ${nameOf(activeWallet())}`,
    line: armingLine,
    when: () => whyNotArmed() === undefined,
    unavailable: () => whyNotArmed() ?? "",
    run: armPost,
  },
  {
    // The key for Back runs this first.
    id: "feed.disarm",
    title: "Disarm the armed posts",
    group: "Feed",
    when: () => brieflyArmed().length > 0,
    unavailable: () => "No post is armed.",
    run: () => brieflyArmed().forEach((id) => void disarm(id)),
  },
];
