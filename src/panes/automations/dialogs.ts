export { OrderDialog } from "../orders/OrderDialog";
export { AssignDialog } from "./strategies/AssignDialog";
export { ExampleExitsDialog } from "./strategies/ExampleExitsDialog";
export { ExitsDialog } from "./exits/ExitsDialog";
export { MatchesDialog } from "./rules/MatchesDialog";
export { PanicDialog } from "./panic/PanicDialog";
export { RestingDialog } from "./resting/RestingDialog";
export { DeleteStrategyDialog, StrategyDialog } from "./strategies/StrategyDialogs";
export { ResumeDialog } from "./panic/ResumeDialog";
