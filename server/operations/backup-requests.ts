import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const answerSchema = z.union([z.object({ path: z.string() }), z.object({ error: z.string() })]);
export type BackupAnswer = z.infer<typeof answerSchema>;

/**
 * Only a running server can read its database, so `mintwire backup` asks it through the data folder. Whoever can
 * write there needs no other credential.
 */
export class BackupRequests {
  private readonly request: string;
  private readonly answer: string;

  constructor(dataFolder: string) {
    this.request = join(dataFolder, "backup.request");
    this.answer = join(dataFolder, "backup.answer");
  }

  get waiting(): boolean {
    return existsSync(this.request);
  }

  ask(): void {
    this.clear();
    writeFileSync(this.request, "");
  }

  reply(answer: BackupAnswer): void {
    try {
      writeFileSync(this.request, JSON.stringify(answer));
      renameSync(this.request, this.answer);
    } finally {
      rmSync(this.request, { force: true });
    }
  }

  readAnswer(): BackupAnswer | undefined {
    return existsSync(this.answer) ? answerSchema.parse(JSON.parse(readFileSync(this.answer, "utf8"))) : undefined;
  }

  clear(): void {
    for (const path of [this.request, this.answer]) rmSync(path, { force: true });
  }
}
