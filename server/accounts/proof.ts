/** Names a credential that may be used only once. It is remembered until it would be refused for its age anyway. */
export interface OneTimeProof {
  id: string;
  expiresAt: number;
}

/** Someone whom Telegram vouches for. */
export interface TelegramPerson {
  id: string;
  username: string;
  photoUrl: string | null;
}

export function telegramPerson(id: string | number, names: unknown[], photo: unknown): TelegramPerson {
  const name = names.find((candidate) => typeof candidate === "string" && candidate.trim() !== "");
  return {
    id: String(id),
    username: typeof name === "string" ? name : "",
    photoUrl: typeof photo === "string" && photo.startsWith("https://") ? photo : null,
  };
}
