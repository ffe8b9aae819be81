import {
  createCipheriv,
  createDecipheriv,
  createPrivateKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
  sign,
} from "node:crypto";
import { Keypair } from "@solana/web3.js";
import type { Address } from "../../protocol/address";
import { RecentMap } from "../../protocol/recent-map";
import type { Database } from "../store/database";

export interface SealedKey {
  address: Address;
  sealed: string;
}

const FORMAT = "v1";
const CIPHER = "aes-256-gcm";
const PKCS8_ED25519_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");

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
    throw new Error("MASTER_KEY is not the key that this data was encrypted with. Nothing was changed.");
  }
}

/** The only code that sees a wallet's secret key. */
export class Vault {
  private readonly key: Buffer;
  private readonly signers = new RecentMap<string, KeyObject>(5_000);

  constructor(masterKey: Buffer) {
    this.key = subkey(masterKey, "wallet keys");
  }

  generate(): SealedKey {
    return this.seal(Keypair.generate().secretKey);
  }

  /** The address is bound in, so a sealed key cannot be moved to another wallet's row. */
  seal(secretKey: Uint8Array): SealedKey {
    const address = Keypair.fromSecretKey(secretKey).publicKey.toBase58();
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(address));
    const encrypted = Buffer.concat([cipher.update(secretKey), cipher.final()]);
    const parts = [nonce, encrypted, cipher.getAuthTag()].map((part) => part.toString("base64url"));
    return { address, sealed: [FORMAT, ...parts].join(".") };
  }

  /** Decrypts the key ahead of its first signature. */
  prepare(key: SealedKey): KeyObject {
    return this.signers.obtain(key.address, () => {
      const der = Buffer.concat([PKCS8_ED25519_PREFIX, this.open(key).subarray(0, 32)]);
      return createPrivateKey({ key: der, format: "der", type: "pkcs8" });
    });
  }

  sign(key: SealedKey, message: Buffer): Buffer {
    return sign(null, message, this.prepare(key));
  }

  private open({ address, sealed }: SealedKey): Buffer {
    const [format, ...parts] = sealed.split(".");
    const [nonce, encrypted, tag] = parts.map((part) => Buffer.from(part, "base64url"));
    if (format !== FORMAT || !nonce || !encrypted || !tag) throw new Error(`The stored key of ${address} is damaged`);
    const decipher = createDecipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(address)).setAuthTag(tag);
    return Buffer.concat([decipher.update(encrypted), decipher.final()]);
  }
}
