export { ConfirmDialog, NameDialog } from "./layout-dialogs";
export { SplitDialog } from "./SplitDialog";
