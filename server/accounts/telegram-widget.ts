import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import type { TelegramLogin } from "../../protocol/accounts/user";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { type OneTimeProof, type TelegramPerson, telegramPerson } from "./proof";

interface Bot {
  token: string;
  /** Asked of Telegram when it is not given. */
  username: string | undefined;
  apiUrl: string;
}

const VALID_MS = 10 * 60_000;
const CLOCK_SKEW_MS = 2 * 60_000;
const LOOKUP_TIMEOUT_MS = 5_000;
const getMeSchema = z.object({ result: z.object({ username: z.string() }) });

function isSignedBy(botToken: string, { hash, ...fields }: TelegramLogin): boolean {
  const lines = Object.keys(fields)
    .sort()
    .flatMap((key) => (fields[key] === null || fields[key] === undefined ? [] : `${key}=${String(fields[key])}`));
  const expected = createHmac("sha256", createHash("sha256").update(botToken).digest()).update(lines.join("\n"));
  return /^[\da-f]{64}$/i.test(hash) && timingSafeEqual(expected.digest(), Buffer.from(hash, "hex"));
}

/** Checks what Telegram's login widget hands to the browser. */
export class TelegramWidget {
  private username: string | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly clock: Clock,
  ) {
    this.username = bot.username;
  }

  verify(login: TelegramLogin): { person: TelegramPerson; proof: OneTimeProof } {
    if (!isSignedBy(this.bot.token, login)) {
      throw new Refusal("auth.invalid", "This sign-in was not signed by Telegram for this server's bot.");
    }
    const signedAt = Number(login.auth_date) * 1_000;
    const ageMs = this.clock.now() - signedAt;
    if (ageMs > VALID_MS) throw new Refusal("auth.invalid", "This sign-in has expired. Please sign in again.");
    if (ageMs < -CLOCK_SKEW_MS) {
      throw new Refusal("auth.invalid", "This sign-in is dated in the future. The server's clock may be wrong.");
    }
    return {
      person: telegramPerson(login.id, [login.username, login.first_name], login.photo_url),
      proof: { id: `telegram:${login.hash.toLowerCase()}`, expiresAt: signedAt + VALID_MS },
    };
  }

  /** The widget names the bot by its username, which the token does not hold. */
  async botUsername(): Promise<string> {
    if (this.username) return this.username;
    const { apiUrl, token } = this.bot;
    try {
      const signal = AbortSignal.timeout(LOOKUP_TIMEOUT_MS);
      const response = await fetch(`${apiUrl.replace(/\/$/, "")}/bot${token}/getMe`, { signal });
      return (this.username = getMeSchema.parse(await response.json()).result.username);
    } catch {
      // The cause is dropped because it may quote the URL, which contains the bot's token.
      throw new Refusal(
        "auth.unavailable",
        "Telegram did not tell this server its bot's name. The operator should check TELEGRAM_BOT_TOKEN, or set TELEGRAM_BOT_USERNAME.",
      );
    }
  }
}
