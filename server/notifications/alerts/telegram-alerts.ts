import { type Cancel, together } from "../../../protocol/base/clock";
import { isWanted } from "../../../protocol/notifications/alert-rules";
import type { AlertDelivery } from "../../../protocol/notifications/alerts";
import type { InboxEntry } from "../../../protocol/notifications/inbox";
import type { Admission } from "../../accounts/admission";
import type { UserSettings } from "../../accounts/user-settings";
import type { Users } from "../../accounts/users";
import type { Basics } from "../../base/basics";
import { attempt } from "../../base/log";
import type { Inbox } from "../inbox/inbox";
import { alertText } from "./alert-text";
import type { TelegramQueue } from "./telegram-queue";

interface Parts extends Pick<Basics, "mode" | "changes" | "log"> {
  /** Absent when the server has no bot. */
  queue: TelegramQueue | undefined;
  admission: Admission;
  users: Users;
  settings: UserSettings;
  inbox: Inbox;
}

const TEST_ALERT = { title: "Test alert", body: "Mintwire can reach you here.", mint: null };

/** Sends what reaches a user's inbox to their Telegram chat too. */
export class TelegramAlerts {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { queue, inbox, log } = this.parts;
    if (!queue) return () => undefined;
    return together(
      inbox.added.listen(({ userId, entry }) => void attempt(log, "queue an alert", this.forward(userId, entry))),
      queue.obstacleChanged.listen((chatId) => void attempt(log, "report on alerts", this.report(chatId))),
      () => queue.clear(),
    );
  }

  async deliveryOf(userId: string): Promise<AlertDelivery> {
    const { queue, mode } = this.parts;
    const chatId = await this.chatOf(userId);
    if (queue && chatId) return { telegramSetUp: true, telegramObstacle: queue.obstacleOf(chatId) };
    const missing = queue ? "TELEGRAM_OWNER_ID" : "TELEGRAM_BOT_TOKEN";
    const telegramObstacle = mode === "live" ? `This server has no ${missing}.` : "Practice mode has no Telegram bot.";
    return { telegramSetUp: false, telegramObstacle };
  }

  async sendTest(userId: string): Promise<AlertDelivery> {
    const chatId = await this.chatOf(userId);
    if (chatId) await this.parts.queue?.sendNow(chatId, alertText(TEST_ALERT, this.parts.mode));
    return this.deliveryOf(userId);
  }

  private async forward(userId: string, entry: InboxEntry): Promise<void> {
    const { settings, queue, mode } = this.parts;
    const [{ alerts }, chatId] = await Promise.all([settings.of(userId), this.chatOf(userId)]);
    if (chatId && isWanted(entry.kind, "telegram", alerts)) queue?.add(chatId, alertText(entry, mode));
  }

  /** A private chat has the id of its user. */
  private async chatOf(userId: string): Promise<string | undefined> {
    return this.parts.admission.telegramIdOf(await this.parts.users.identityOf(userId));
  }

  private async report(chatId: string): Promise<void> {
    const { users, admission, changes, queue, log } = this.parts;
    const userId = await users.idOf(admission.identityOf(chatId));
    const cause = queue?.obstacleOf(chatId);
    if (cause) log.warn({ userId, cause }, "a Telegram alert was not delivered");
    if (userId) changes.emit({ userId, resource: "alerts" });
  }
}
