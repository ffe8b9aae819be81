import { canBeListed, changeOfTier, isSameAuthor, listedIn, type Tier, TIERS } from "../../../protocol/posts/tiers";
import { messageOf } from "../../../protocol/base/errors";
import { type Command, rowCommands } from "../../commands/command";
import { isOneWord } from "../../commands/rule-line/one-word";
import { ruleLineFor, writeRule } from "../../commands/rule-line/write-rule";
import { cancelResearch, startComparison, startReplay } from "../../services/research";
import { saveAndReport } from "../../services/account/settings";
import { settings$, settingsOrDefaults } from "../../state/account";
import { comparison$, isResearching, replay$, RESEARCH_VIEWS, researchView$ } from "../../state/research";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import {
  AUTHOR_SORTS,
  authorList,
  type AuthorRow,
  shownList,
  shownRule,
  skippedList,
  sort$,
  sortBy,
  tradeList,
} from "./view";

export const dialogs = lazyDialogs(() => import("./dialogs"));
const shared = { group: "Research", pane: "research" };
const showsAuthors = (): boolean => researchView$.get() === "authors";
const currentAuthor = (): AuthorRow | undefined => (showsAuthors() ? authorList.current() : undefined);
export const handleOf = ({ author }: AuthorRow): string => `@${plain(author.handle)}`;
const onAuthor = rowCommands({ ...shared, current: currentAuthor, nameOf: handleOf });
const triggerOf = ({ author }: AuthorRow): string => `@${author.handle} coin`;
const fitsInLine = ({ author }: AuthorRow): boolean => isOneWord(author.handle);

export const tierOfRow = ({ author }: AuthorRow): Tier | undefined =>
  listedIn(settingsOrDefaults().feedTriage).find((listed) => isSameAuthor(listed, author))?.tier;

function moveToNextTier(row: AuthorRow): void {
  const tier = TIERS.at(tierOfRow(row) ?? 0) ?? null;
  const feedTriage = changeOfTier(settingsOrDefaults().feedTriage, row.author, tier);
  saveAndReport({ feedTriage }, `${handleOf(row)} is in ${tier ? `tier ${tier}` : "no tier"}.`);
}

function open(): void {
  const view = researchView$.peek();
  const author = currentAuthor();
  const trade = view === "replay" && tradeList.current();
  const skipped = view === "skipped" && skippedList.current();
  if (author) startReplay({ line: ruleLineFor(triggerOf(author)).trimEnd(), everyPost: true });
  if (trade) dialogs.open(({ TradeDialog }) => <TradeDialog trade={trade} />);
  if (skipped) dialogs.open(({ SkippedDialog }) => <SkippedDialog skipped={skipped} />);
}

function canOpen(): boolean {
  const author = currentAuthor();
  return author ? fitsInLine(author) : shownList().current() !== undefined;
}

function compareReplayed(): void {
  const replay = replay$.peek();
  if (replay) startComparison(replay.request);
}

function runAgain(): void {
  const comparison = researchView$.peek() === "compare" && comparison$.peek();
  const replay = replay$.peek();
  if (comparison) startComparison(comparison.request);
  else if (replay) startReplay(replay.request);
}

function flipEveryPost(): void {
  const rule = shownRule();
  if (!rule) return;
  const flipped = { ...rule, everyPost: !rule.everyPost };
  if (researchView$.peek() !== "compare") return startReplay(flipped);
  // The replay on show would be of the other choice.
  replay$.set({ request: flipped, status: "unasked" });
  startComparison(flipped);
}

function armOnPaper(): void {
  const rule = shownRule();
  if (!rule) return;
  import("./arm-on-paper")
    .then((loaded) => loaded.armOnPaper(rule.line))
    .catch((error: unknown) => toast.error("Rule not armed", { description: messageOf(error) }));
}

const VIEW_TITLES = {
  authors: "Show the authors' scores",
  replay: "Show the replay's trades",
  skipped: "Show what the replay skipped",
  compare: "Show the comparison of exits",
};

export const viewCommands: Command[] = RESEARCH_VIEWS.map((view, at) => ({
  ...shared,
  id: `research.view.${view}`,
  title: VIEW_TITLES[view],
  keys: [String(at + 1)],
  run() {
    if (view === "compare" && !comparison$.peek() && replay$.peek()?.answer) compareReplayed();
    else researchView$.set(view);
  },
}));

const onRule = { ...shared, when: () => shownRule() !== undefined, unavailable: () => "Show a replay first." };

export const researchCommands = {
  open: {
    ...shared,
    id: "research.open",
    title: "Replay the author's posts, or show the replayed post",
    keys: ["enter"],
    hint: "open",
    when: canOpen,
    run: open,
  },
  tier: onAuthor({
    id: "research.tier",
    title: "Move the scored author to the next tier",
    keys: ["t"],
    hint: "tier",
    fits: ({ author }) => settings$.get() !== null && canBeListed(author),
    run: moveToNextTier,
  }),
  writeRule: onAuthor({
    id: "research.writeRule",
    title: "Write a rule for the scored author",
    keys: ["a"],
    hint: "rule",
    fits: fitsInLine,
    run: (row) => writeRule(triggerOf(row)),
  }),
  sort: {
    ...shared,
    id: "research.sort",
    title: "Sort the authors by the next figure",
    keys: ["o"],
    hint: "sort",
    when: showsAuthors,
    run: () => sortBy(AUTHOR_SORTS[AUTHOR_SORTS.indexOf(sort$.peek().by) + 1] ?? AUTHOR_SORTS[0]),
  },
  reverse: {
    ...shared,
    id: "research.reverse",
    title: "Reverse the authors' order",
    keys: ["r"],
    when: showsAuthors,
    run: () => sortBy(sort$.peek().by),
  },
  everyPost: {
    ...onRule,
    id: "research.everyPost",
    title: "Replay every post, or keep to the rule's max",
    keys: ["e"],
    hint: "every post",
    run: flipEveryPost,
  },
  compare: {
    ...shared,
    id: "research.compare",
    title: "Compare exits on the replayed rule",
    keys: ["c"],
    hint: "compare",
    when: () => replay$.get() !== null,
    unavailable: () => "Replay a rule first.",
    run: compareReplayed,
  },
  arm: {
    ...onRule,
    id: "research.arm",
    title: "Arm the replayed rule on paper",
    keys: ["p"],
    hint: "paper",
    run: armOnPaper,
  },
  again: {
    ...shared,
    id: "research.again",
    title: "Run the replay or comparison again",
    keys: ["n"],
    when: () => !showsAuthors() && (replay$.get() ?? comparison$.get()) !== null,
    run: runAgain,
  },
  // The key for Back runs this first.
  cancel: {
    group: shared.group,
    id: "research.cancel",
    title: "Cancel the replay",
    when: isResearching,
    run: cancelResearch,
  },
} satisfies Record<string, Command>;
