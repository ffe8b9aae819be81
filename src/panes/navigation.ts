export { focusPane as goToPane } from "../state/focus";
