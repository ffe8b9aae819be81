export { ConfirmDialog, NameDialog } from "../panes/arranging/layout-dialogs";
export { SplitDialog } from "../panes/arranging/SplitDialog";
export { NodeBudgetDialog } from "../pages/shell/NodeBudgetDialog";
export { Confirm } from "./Confirm";
export { KeyHelp } from "./KeyHelp";
export { ImportKeymap } from "./keymap/ImportKeymap";
export { KeymapEditor, ResetKeymap } from "./keymap/KeymapEditor";
export { LaunchDrill } from "./LaunchDrill";
