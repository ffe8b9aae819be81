import {
  createCipheriv,
  createDecipheriv,
  createPrivateKey,
  createPublicKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
  sign,
} from "node:crypto";
import bs58 from "bs58";
import { LRUCache } from "lru-cache";
import { Refusal } from "../../protocol/base/errors";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { readSecretKey } from "../../protocol/solana/secret-key";
import { Envelope, sealTo } from "../../protocol/wallets/envelope";
import { COMPACT_JWE, type EnvelopeKey } from "../../protocol/wallets/wallet";
import type { Database } from "../store/database";

export interface SealedKey {
  address: Address;
  sealed: string;
}

/** Stands in for a key that is no longer kept. */
export const ERASED = "";

const FORMAT = "v1";
const CIPHER = "aes-256-gcm";
const PKCS8_ED25519_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
/** A secret key is a seed of this length, followed by its public key. */
const SEED_BYTES = 32;

function signerOf(secretKey: Uint8Array): KeyObject {
  const der = Buffer.concat([PKCS8_ED25519_PREFIX, secretKey.subarray(0, SEED_BYTES)]);
  return createPrivateKey({ key: der, format: "der", type: "pkcs8" });
}

/** web3.js would first spend a tenth of a second on its tables. */
const publicKeyOf = (secretKey: Uint8Array): Buffer =>
  createPublicKey(signerOf(secretKey)).export({ format: "der", type: "spki" }).subarray(-SEED_BYTES);

/** Each use of the master key gets a key of its own. */
export function subkey(masterKey: Buffer, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", masterKey, "mintwire", purpose, 32));
}

/** Stops a server with the wrong master key before it stores anything under that key. */
export async function checkMasterKey(db: Database, masterKey: Buffer): Promise<void> {
  const value = subkey(masterKey, "fingerprint").toString("base64");
  const name = "master key fingerprint";
  const stored = await db.selectFrom("installation").select("value").where("name", "=", name).executeTakeFirst();
  if (!stored) await db.insertInto("installation").values({ name, value }).execute();
  else if (stored.value !== value) {
    throw new Error(
      "MASTER_KEY is not the key that this data was encrypted with. Nothing was changed. Start again with the original key.",
    );
  }
}

/** The only code that sees a wallet's secret key. */
export class Vault {
  private readonly key: Buffer;
  private readonly signers = new LRUCache<string, KeyObject>({ max: 5_000 });
  /**
   * Made anew on each run, so that recorded traffic cannot be decrypted even by someone who later gets the master key.
   */
  private envelope: Promise<Envelope> | undefined;

  constructor(masterKey: Buffer) {
    this.key = subkey(masterKey, "wallet keys");
  }

  generate(): SealedKey {
    const seed = randomBytes(SEED_BYTES);
    return this.seal(Buffer.concat([seed, publicKeyOf(seed)]));
  }

  async envelopeKey(): Promise<EnvelopeKey> {
    return (await (this.envelope ??= Envelope.create())).publicKey;
  }

  /** Takes in a key as a client sent it: sealed to the envelope key, or as text. */
  async receive(sent: string): Promise<SealedKey> {
    const text = COMPACT_JWE.test(sent) ? await (await this.envelope)?.open(sent) : sent;
    if (text === undefined) {
      throw new Refusal("wallet.invalidKey", "The key was not sealed to this server's present public key. Try again.");
    }
    const { value, error } = readSecretKey(text);
    if (!value) throw new Refusal("wallet.invalidKey", error);
    return this.seal(value.secretKey);
  }

  /** The key in base58, sealed to the recipient if there is one. */
  async reveal(key: SealedKey, recipient?: EnvelopeKey): Promise<string> {
    const text = bs58.encode(this.open(key));
    if (!recipient) return text;
    return sealTo(recipient, text).catch(() => {
      throw new Refusal("request.invalid", "sealTo: is not a P-256 public key");
    });
  }

  /** Nothing can be signed with this key afterwards, not even for an order that was already on its way. */
  retire(key: SealedKey): void {
    this.signers.delete(key.sealed);
    key.sealed = ERASED;
  }

  /** The address is bound in, so a sealed key cannot be moved to another wallet's row. */
  seal(secretKey: Uint8Array): SealedKey {
    const publicKey = publicKeyOf(secretKey);
    if (!publicKey.equals(secretKey.subarray(SEED_BYTES))) throw new Error("The secret key's two halves do not match");
    const address = bs58.encode(publicKey);
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(address));
    const encrypted = Buffer.concat([cipher.update(secretKey), cipher.final()]);
    const parts = [nonce, encrypted, cipher.getAuthTag()].map((part) => part.toString("base64url"));
    return { address, sealed: [FORMAT, ...parts].join(".") };
  }

  /** Decrypts the key ahead of its first signature. */
  prepare(key: SealedKey): KeyObject {
    return obtain(this.signers, key.sealed, () => signerOf(this.open(key)));
  }

  sign(key: SealedKey, message: Buffer): Buffer {
    return sign(null, message, this.prepare(key));
  }

  private open({ address, sealed }: SealedKey): Buffer {
    if (sealed === ERASED) throw new Refusal("wallet.unknown", "That wallet has been deleted.");
    const [format, ...parts] = sealed.split(".");
    const [nonce, encrypted, tag] = parts.map((part) => Buffer.from(part, "base64url"));
    if (format !== FORMAT || !nonce || !encrypted || !tag) throw new Error(`The stored key of ${address} is damaged`);
    const decipher = createDecipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(address)).setAuthTag(tag);
    return Buffer.concat([decipher.update(encrypted), decipher.final()]);
  }
}
