import { compactDecrypt, CompactEncrypt, type CryptoKey, exportJWK, generateKeyPair, importJWK } from "jose";
import { type EnvelopeKey, envelopeKeySchema } from "./wallet";

const HEADER = { alg: "ECDH-ES", enc: "A256GCM" };

/** A compact JWE that only the holder of that envelope can open. */
export async function sealTo(recipient: EnvelopeKey, text: string): Promise<string> {
  const key = await importJWK(recipient, HEADER.alg);
  return new CompactEncrypt(new TextEncoder().encode(text)).setProtectedHeader(HEADER).encrypt(key);
}

/** A short-lived key pair for receiving a wallet's key, so that no proxy or request log on the way can read it. */
export class Envelope {
  private constructor(
    readonly publicKey: EnvelopeKey,
    private readonly privateKey: CryptoKey,
  ) {}

  static async create(): Promise<Envelope> {
    const { publicKey, privateKey } = await generateKeyPair(HEADER.alg, { crv: "P-256" });
    return new Envelope(envelopeKeySchema.parse(await exportJWK(publicKey)), privateKey);
  }

  /** Undefined if it was sealed to another key, or changed on the way. */
  open(sealed: string): Promise<string | undefined> {
    const accepted = { keyManagementAlgorithms: [HEADER.alg], contentEncryptionAlgorithms: [HEADER.enc] };
    return compactDecrypt(sealed, this.privateKey, accepted).then(
      ({ plaintext }) => new TextDecoder().decode(plaintext),
      () => undefined,
    );
  }
}
