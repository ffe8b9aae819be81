import { style } from "@vanilla-extract/css";
import { size } from "../../ui/styles/theme.css";
import { panel as orderPanel } from "../order-line/OrderPreview.css";

/** On a low screen it gives way to the list, whose first entry arms the rule. */
export const panel = style([orderPanel, { maxHeight: "46vh", overflowY: "auto" }]);
export const sentence = style({ overflowWrap: "anywhere" });
export const facts = style({ display: "grid", gridTemplateColumns: "auto minmax(0, 1fr)", gap: "5px 16px" });
export const matches = style({
  display: "grid",
  gridTemplateColumns: "auto fit-content(90px) auto minmax(0, 1fr)",
  gap: "1px 10px",
  marginTop: 4,
  fontSize: size.small,
});
