export { NodeBudgetDialog } from "./NodeBudgetDialog";
export { Confirm } from "../../ui/dialogs/Confirm";
export { KeyHelp } from "./KeyHelp";
export { ImportKeymap } from "../keymap/ImportKeymap";
export { KeymapEditor, ResetKeymap } from "../keymap/KeymapEditor";
export { LaunchDrill } from "./LaunchDrill";
