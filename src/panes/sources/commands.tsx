import type { Command } from "../../commands/command";
import { focusPane } from "../../state/layout/focus";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { focusedPane$ } from "../../ui/focus";
import { isOperator, removed$, showView, shownList, smartList, type View, view$, watchedList, written } from "./lists";
import { removeWatched, togglePause, undoRemoval } from "./requests";

export const dialogs = lazyDialogs(() => import("./dialogs"));

const shared = { group: "Sources", exists: isOperator } as const;
const here = (): boolean => focusedPane$.get() === "sources";
const inView = (view: View) => (): boolean => here() && view$.get() === view;

function goTo(view: View): void {
  showView(view);
  focusPane("sources");
}

function openAdd(view: View): void {
  goTo(view);
  dialogs.open(({ AddDialog }) => <AddDialog view={view} />);
}

function openCrawl(): void {
  goTo("smart");
  dialogs.open(({ CrawlDialog }) => <CrawlDialog />);
}

export const sourceCommands = {
  watched: {
    ...shared,
    id: "sources.watched",
    title: "Show the watched accounts",
    keys: ["1"],
    hint: "watched",
    keysOnly: true,
    when: inView("smart"),
    run: () => showView("watched"),
  },
  smart: {
    ...shared,
    id: "sources.smart",
    title: "Show the smart followers' index",
    keys: ["2"],
    hint: "smart",
    keysOnly: true,
    when: inView("watched"),
    run: () => showView("smart"),
  },
  add: {
    ...shared,
    id: "sources.add",
    title: "Add accounts to this list",
    keys: ["a"],
    hint: "add",
    keysOnly: true,
    when: here,
    run: () => openAdd(view$.peek()),
  },
  search: {
    ...shared,
    id: "sources.search",
    title: "Search the accounts",
    keys: ["f"],
    hint: "search",
    when: here,
    run: () => document.querySelector<HTMLInputElement>("[data-account-search]")?.select(),
  },
  remove: {
    ...shared,
    id: "sources.remove",
    title: "Remove the account",
    keys: ["d", "delete"],
    hint: "remove",
    detail() {
      const account = shownList().current();
      return account && written(account);
    },
    when: () => here() && shownList().current() !== undefined,
    run() {
      const watched = watchedList.current();
      const smart = smartList.current();
      if (view$.peek() === "watched") return watched && removeWatched([watched]);
      if (smart) dialogs.open(({ RemoveSmartDialog }) => <RemoveSmartDialog accounts={[smart]} />);
    },
  },
  removeShown: {
    ...shared,
    id: "sources.removeShown",
    title: "Remove every account shown…",
    keys: ["shift+d"],
    when: () => here() && shownList().ids$.get().length > 0,
    run: () =>
      dialogs.open(({ RemoveSmartDialog, RemoveWatchedDialog }) =>
        view$.peek() === "watched" ? (
          <RemoveWatchedDialog accounts={watchedList.all()} />
        ) : (
          <RemoveSmartDialog accounts={smartList.all()} />
        ),
      ),
  },
  undo: {
    ...shared,
    id: "sources.undo",
    title: "Watch the removed accounts again",
    keys: ["u"],
    hint: "undo",
    when: () => inView("watched")() && removed$.get().length > 0,
    run: undoRemoval,
  },
  crawl: {
    ...shared,
    id: "sources.crawl",
    title: "Price or follow the crawl",
    keys: ["c"],
    hint: "crawl",
    keysOnly: true,
    when: inView("smart"),
    run: openCrawl,
  },
  pause: {
    ...shared,
    id: "sources.pause",
    title: "Pause or resume the crawl",
    keys: ["p"],
    when: inView("smart"),
    run: togglePause,
  },
  showWatched: { ...shared, id: "sources.showWatched", title: "Show watched accounts", run: () => goTo("watched") },
  showSmart: { ...shared, id: "sources.showSmart", title: "Show smart accounts", run: () => goTo("smart") },
  addWatched: {
    ...shared,
    id: "sources.addWatched",
    title: "Watch accounts: paste or import a list…",
    run: () => openAdd("watched"),
  },
  addSmart: { ...shared, id: "sources.addSmart", title: "Add smart accounts…", run: () => openAdd("smart") },
  startCrawl: { ...shared, id: "sources.startCrawl", title: "Crawl smart followers…", run: openCrawl },
} satisfies Record<string, Command>;
