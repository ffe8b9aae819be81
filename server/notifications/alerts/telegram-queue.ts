import { type Clock, sleep } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { TelegramBot } from "./telegram-bot";

interface Waiting {
  text: string;
  at: number;
}

const MOST_MESSAGE_UNITS = 4_096;
const CHAT_PAUSE_MS = 1_000;
/** Telegram allows a bot about 30 messages a second in all. */
const BOT_PAUSE_MS = 40;
const MOST_WAITING = 100;
/** An older alert would mislead more than it helps. The inbox keeps it. */
const STALE_MS = 15 * 60_000;
const SEPARATOR = "\n\n";

/** As many of the oldest as fit in one message. */
function oneMessageOf(waiting: readonly Waiting[]): Waiting[] {
  let units = -SEPARATOR.length;
  return waiting.filter(({ text }) => (units += SEPARATOR.length + text.length) <= MOST_MESSAGE_UNITS);
}

/** Keeps to Telegram's rates. Alerts that pile up for one chat go out together. */
export class TelegramQueue {
  /** Carries the id of a chat that has started or stopped failing. */
  readonly obstacleChanged = new Signal<string>();
  private readonly waiting = new Map<string, Waiting[]>();
  private readonly obstacles = new Map<string, string>();
  private nextTurnAt = 0;

  constructor(
    private readonly bot: TelegramBot,
    private readonly clock: Clock,
  ) {}

  obstacleOf(chatId: string): string | null {
    return this.obstacles.get(chatId) ?? null;
  }

  add(chatId: string, text: string): void {
    const earlier = this.waiting.get(chatId);
    this.waiting.set(chatId, [...(earlier ?? []), { text, at: this.clock.monotonic() }].slice(-MOST_WAITING));
    if (!earlier) void this.drain(chatId);
  }

  /** One try, ahead of what waits. Resolves with how long to wait before trying again, if that could help. */
  async sendNow(chatId: string, text: string): Promise<number | null> {
    const outcome = await this.bot.send(chatId, text);
    const before = this.obstacleOf(chatId);
    if (outcome.sent) this.obstacles.delete(chatId);
    else this.obstacles.set(chatId, outcome.cause);
    if (this.obstacleOf(chatId) !== before) this.obstacleChanged.emit(chatId);
    return outcome.sent ? null : outcome.retryAfterMs;
  }

  clear(): void {
    this.waiting.clear();
  }

  private async drain(chatId: string): Promise<void> {
    for (;;) {
      await this.turn();
      const fresh = this.waiting.get(chatId)?.filter(({ at }) => this.clock.monotonic() - at < STALE_MS) ?? [];
      if (fresh.length === 0) return void this.waiting.delete(chatId);
      const batch = oneMessageOf(fresh);
      const retryAfterMs = await this.sendNow(chatId, batch.map(({ text }) => text).join(SEPARATOR));
      const left = this.waiting.get(chatId)?.filter((alert) => retryAfterMs !== null || !batch.includes(alert));
      if (!left) return;
      this.waiting.set(chatId, left);
      await sleep(this.clock, Math.max(CHAT_PAUSE_MS, retryAfterMs ?? 0));
    }
  }

  private async turn(): Promise<void> {
    const waitMs = Math.max(0, this.nextTurnAt - this.clock.monotonic());
    this.nextTurnAt = this.clock.monotonic() + waitMs + BOT_PAUSE_MS;
    if (waitMs > 0) await sleep(this.clock, waitMs);
  }
}
