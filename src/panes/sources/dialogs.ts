export { AddDialog } from "./AddDialog";
export { CrawlDialog } from "./CrawlDialog";
export { RemoveSmartDialog, RemoveWatchedDialog } from "./RemoveDialogs";
