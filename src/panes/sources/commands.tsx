import type { WatchedAccount } from "../../../protocol/posts/sources";
import { type Command, rowCommands } from "../../commands/command";
import { queryClient } from "../../services/queries";
import { focusPane } from "../../state/layout/focus";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import {
  isNotFound,
  isOperator,
  removed$,
  showView,
  shownList,
  smartList,
  type View,
  view$,
  watchedList,
  written,
} from "./lists";
import { lookUpAgain, removeWatched, togglePause, undoRemoval } from "./requests";
import { watchedQuery } from "../../services/watched";

export const dialogs = lazyDialogs(() => import("./dialogs"));

const shared = { group: "Sources", exists: isOperator } as const;
const inPane = { ...shared, pane: "sources" };
const inView = (view: View) => (): boolean => view$.get() === view;
const onAccount = rowCommands({ ...inPane, current: () => shownList().current(), nameOf: written });

const notFound = (): WatchedAccount[] => queryClient.getQueryData(watchedQuery.queryKey)?.filter(isNotFound) ?? [];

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
    ...inPane,
    id: "sources.watched",
    title: "Show the watched accounts",
    keys: ["1"],
    hint: "watched",
    keysOnly: true,
    when: inView("smart"),
    run: () => showView("watched"),
  },
  smart: {
    ...inPane,
    id: "sources.smart",
    title: "Show the smart followers' index",
    keys: ["2"],
    hint: "smart",
    keysOnly: true,
    when: inView("watched"),
    run: () => showView("smart"),
  },
  add: {
    ...inPane,
    id: "sources.add",
    title: "Add accounts to this list",
    keys: ["a"],
    hint: "add",
    keysOnly: true,
    run: () => openAdd(view$.peek()),
  },
  search: {
    ...inPane,
    id: "sources.search",
    title: "Search the accounts",
    keys: ["f"],
    hint: "search",
    leadsTo: () => document.querySelector<HTMLElement>("[data-account-search]"),
  },
  remove: onAccount({
    id: "sources.remove",
    title: "Remove the account",
    keys: ["d", "delete"],
    hint: "remove",
    run() {
      const watched = watchedList.current();
      const smart = smartList.current();
      if (view$.peek() === "watched") return watched && removeWatched([watched]);
      if (smart) dialogs.open(({ RemoveSmartDialog }) => <RemoveSmartDialog accounts={[smart]} />);
    },
  }),
  removeShown: {
    ...inPane,
    id: "sources.removeShown",
    title: "Remove every account shown…",
    keys: ["shift+d"],
    when: () => shownList().ids$.get().length > 0,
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
    ...inPane,
    id: "sources.undo",
    title: "Watch the removed accounts again",
    keys: ["u"],
    hint: "undo",
    when: () => inView("watched")() && removed$.get().length > 0,
    run: undoRemoval,
  },
  lookUpAgain: {
    ...inPane,
    id: "sources.lookUpAgain",
    title: "Look again for the accounts that were not found",
    keys: ["r"],
    hint: "try again",
    when: () => inView("watched")() && notFound().length > 0,
    run: () => lookUpAgain(notFound()),
  },
  crawl: {
    ...inPane,
    id: "sources.crawl",
    title: "Price or follow the crawl",
    keys: ["c"],
    hint: "crawl",
    keysOnly: true,
    when: inView("smart"),
    run: openCrawl,
  },
  pause: {
    ...inPane,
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
