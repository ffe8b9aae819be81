import { saveFile } from "../../ui/save-file";
import { keymap$ } from "../registry";
import { stored$ } from "./store";

/** A damaged keymap is handed over as it is, so that it can be mended and imported. */
export function exportKeymap(): void {
  const stored = stored$.peek();
  const text = stored.state === "damaged" ? stored.text : `${JSON.stringify(keymap$.peek(), null, 2)}\n`;
  saveFile("mintwire-keymap.json", "application/json", text);
}
