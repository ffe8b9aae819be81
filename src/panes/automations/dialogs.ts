export { OrderDialog } from "../orders/OrderDialog";
export { AssignDialog } from "./AssignDialog";
export { ExampleExitsDialog } from "./ExampleExitsDialog";
export { ExitsDialog } from "./ExitsDialog";
export { MatchesDialog } from "./MatchesDialog";
export { PanicDialog } from "./PanicDialog";
export { RestingDialog } from "./RestingDialog";
export { DeleteStrategyDialog, StrategyDialog } from "./StrategyDialogs";
export { ResumeDialog } from "./ResumeDialog";
