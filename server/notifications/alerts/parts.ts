import type { TelegramAlerts } from "./telegram-alerts";

export interface AlertParts {
  telegramAlerts: TelegramAlerts;
}
