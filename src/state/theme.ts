import type { Settings } from "../../protocol/accounts/settings";
import { value } from "../ui/value";
import { readStored, store } from "./storage";

export type Theme = Settings["userSettings"]["theme"];

const STORAGE_KEY = "vite-ui-theme";

export const theme$ = value<Theme>("system");

export function startTheme(): void {
  const stored = readStored(STORAGE_KEY);
  if (stored === "light" || stored === "dark") theme$.set(stored);
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const dark = theme$.peek() === "system" ? systemDark.matches : theme$.peek() === "dark";
    document.documentElement.classList.toggle("dark", dark);
    document.documentElement.classList.toggle("light", !dark);
  };
  apply();
  systemDark.addEventListener("change", apply);
  theme$.onChange((theme) => {
    store(STORAGE_KEY, theme);
    apply();
  });
}
