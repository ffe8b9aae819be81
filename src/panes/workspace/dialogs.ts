export { Confirm } from "../../ui/dialogs/Confirm";
export { NameDialog } from "./layout-dialogs";
export { SplitDialog } from "./SplitDialog";
