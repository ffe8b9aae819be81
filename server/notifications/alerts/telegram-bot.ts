import { z } from "zod";
import type { ServiceStatus } from "../../base/service-health";

export type SendOutcome = { sent: true } | { sent: false; cause: string; retryAfterMs: number | null };

const TIMEOUT_MS = 10_000;
const RETRY_MS = 5_000;
const refusalSchema = z.object({ parameters: z.object({ retry_after: z.number() }) });
const NOT_STARTED = "Telegram will not let the bot write to you. Open a chat with the bot, and press Start.";

const failed = (cause: string, retryAfterMs: number | null = null): SendOutcome => ({
  sent: false,
  cause,
  retryAfterMs,
});

export class TelegramBot {
  constructor(
    private readonly apiUrl: string,
    private readonly token: string,
    private readonly serviceStatus: ServiceStatus,
  ) {}

  /** Plain text, so that a coin's name cannot become markup. No cause quotes the address, which holds the token. */
  async send(chatId: string, text: string): Promise<SendOutcome> {
    try {
      const response = await fetch(`${this.apiUrl.replace(/\/$/, "")}/bot${this.token}/sendMessage`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ chat_id: chatId, text, link_preview_options: { is_disabled: true } }),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const { status } = response;
      const body: unknown = await response.json().catch(() => null);
      const wrongToken = status === 401 || status === 404;
      this.serviceStatus.note(status < 500 && !wrongToken);
      if (response.ok) return { sent: true };
      if (status === 429) {
        const seconds = refusalSchema.safeParse(body).data?.parameters.retry_after;
        return failed("Telegram is limiting the bot's messages.", seconds === undefined ? RETRY_MS : seconds * 1_000);
      }
      // A chat that was never opened is a 400.
      if (status === 403 || status === 400) return failed(NOT_STARTED);
      if (wrongToken) return failed("Telegram does not accept this server's TELEGRAM_BOT_TOKEN.");
      return failed(`Telegram answered ${status}.`, RETRY_MS);
    } catch {
      this.serviceStatus.note(false);
      return failed("Telegram cannot be reached.", RETRY_MS);
    }
  }
}
