export { FilterDialog } from "./FilterDialog";
export { OrderDialog } from "./OrderDialog";
