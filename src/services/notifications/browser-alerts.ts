import { isWanted } from "../../../protocol/notifications/alert-rules";
import type { InboxEntry } from "../../../protocol/notifications/inbox";
import { plain } from "../../../protocol/base/plain-text";
import { settingsOrDefaults } from "../../state/account";
import { focusPane } from "../../state/layout/focus";
import { user$ } from "../../state/session";

export type Permission = NotificationPermission | "unsupported";

/** Browsers offer notifications only on https and on this machine. */
export const notificationPermission = (): Permission =>
  typeof Notification === "function" && isSecureContext ? Notification.permission : "unsupported";

export function showNotification({ id, title, body }: Pick<InboxEntry, "id" | "title" | "body">): void {
  if (notificationPermission() !== "granted") return;
  const label = user$.peek()?.account === "practice" ? "Practice (simulated): " : "";
  try {
    // The tag makes one notification of what several tabs show.
    const notification = new Notification(label + plain(title), { body: plain(body), tag: id });
    notification.onclick = () => {
      window.focus();
      focusPane("messages");
      notification.close();
    };
  } catch (error) {
    // Phones allow it only from a service worker.
    console.warn("This browser shows no notifications.", error);
  }
}

/** A tab that has the focus shows toasts instead. */
export function alertInBrowser(entry: InboxEntry): void {
  if (!document.hasFocus() && isWanted(entry.kind, "browser", settingsOrDefaults().alerts)) showNotification(entry);
}
