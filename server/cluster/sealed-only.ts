import { z } from "zod";
import { Refusal } from "../../protocol/base/errors";
import { COMPACT_JWE, envelopeKeySchema } from "../../protocol/wallets/wallet";

function check(schema: z.ZodType, refusal: () => Refusal): (body: Buffer | undefined) => void {
  return (body) => {
    try {
      schema.parse(JSON.parse(new TextDecoder().decode(body)));
    } catch {
      throw refusal();
    }
  };
}

/** A paper wallet has no key. Any other field is refused, since it could hold one. */
const keyless = z
  .strictObject({ paper: z.literal(true), walletName: z.unknown(), balanceSol: z.unknown() })
  .partial({ walletName: true, balanceSol: true });

const takesSealed = check(
  z.union([z.object({ privateKey: z.string().regex(COMPACT_JWE) }), keyless]),
  () =>
    new Refusal(
      "wallet.invalidKey",
      "This server takes a privateKey only as a JWE, sealed to the key from GET /api/wallets/envelope-key.",
    ),
);

/** The routes that a wallet's key can travel on, each with a check that it travels sealed. */
export const sealedOnly = {
  "/api/wallets": takesSealed,
  // A trailing slash is an easy mistake. The engine has no such route, but the key would already have crossed NATS.
  "/api/wallets/": takesSealed,
  "/api/wallets/:id/export": check(
    z.object({ sealTo: envelopeKeySchema }),
    () => new Refusal("request.invalid", "sealTo: this server exports a key only sealed to a P-256 public key"),
  ),
};
