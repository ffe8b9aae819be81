import { createHash } from "node:crypto";
import bs58 from "bs58";
import { LRUCache } from "lru-cache";

export interface StoredFile {
  type: string;
  body: string;
}

const SHA256_MULTIHASH = Buffer.of(0x12, 0x20);

/** Files named by their content, so a file added again after a restart keeps its address. */
export class Ipfs {
  private readonly recent = new LRUCache<string, StoredFile>({ max: 3_000 });
  /** The empty file's content is inlined in its address, so every gateway has it. */
  private readonly pinned = new Map<string, StoredFile>([["bafkqaaa", { type: "text/plain", body: "" }]]);

  add(file: StoredFile, { pin = false } = {}): string {
    const cid = bs58.encode(Buffer.concat([SHA256_MULTIHASH, createHash("sha256").update(file.body).digest()]));
    (pin ? this.pinned : this.recent).set(cid, file);
    return cid;
  }

  get(cid: string): StoredFile | undefined {
    return this.pinned.get(cid) ?? this.recent.get(cid);
  }
}
