import { createHash } from "node:crypto";

/** For secrets that we drew at random, which need no salt and no slow hash. */
export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("base64url");

/** In nanoid's alphabet, this is 258 bits. */
export const SECRET_LENGTH = 43;
