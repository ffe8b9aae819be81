import type { Cancel } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import type { Settings } from "../../../protocol/accounts/settings";
import type { SettingsChange } from "../../../protocol/accounts/settings-change";
import { receiveSettings, settings$ } from "../../state/account";
import { readStored, store } from "../../state/storage";
import { type Theme, theme$ } from "../../state/theme";
import { toast } from "../../ui/toasts/toast";
import { api } from "../api";
import { queryClient, settingsQuery } from "../queries";

const AGREED_THEME_KEY = "mintwire-account-theme";

/** Saves one section. The reply is in force before this resolves, so the very next key trades by it. */
export async function saveSettings(change: SettingsChange): Promise<void> {
  const saved = await api<Settings>("/settings", { method: "PATCH", body: change });
  queryClient.setQueryData(settingsQuery.queryKey, saved);
  receiveSettings(saved);
  void queryClient.invalidateQueries({ queryKey: settingsQuery.queryKey });
}

/** For a change made by a command, which has no form to report in. */
export function saveAndReport(change: SettingsChange, success?: string): void {
  saveSettings(change).then(
    () => success && toast.success("Settings updated", { description: success }),
    (error: unknown) => toast.error("Error updating settings", { description: messageOf(error) }),
  );
}

/** Applies the theme at once, and saves it for the user's other browsers. */
export function setTheme(theme: Theme): void {
  theme$.set(theme);
  saveAndReport({ userSettings: { theme } });
}

/**
 * Keeps the browser's theme and the account's the same. Whichever has changed since they last agreed wins, so a choice
 * made before signing in is not undone by the account's default.
 */
export function followTheme(): Cancel {
  let agreed: string | undefined;
  function reconcile(settings: Settings | null): void {
    if (!settings) return;
    const { theme } = settings.userSettings;
    const justOpened = agreed === undefined;
    agreed ??= readStored(AGREED_THEME_KEY) ?? "system";
    if (theme !== agreed) theme$.set(theme);
    else if (justOpened && theme !== theme$.peek()) setTheme(theme$.peek());
    agreed = theme;
    store(AGREED_THEME_KEY, theme);
  }
  reconcile(settings$.peek());
  return settings$.onChange(reconcile);
}
