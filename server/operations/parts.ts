import type { BackupSchedule } from "./backup-schedule";
import type { Disk } from "./disk";
import type { Health } from "./health";

export interface OperationsParts {
  health: Health;
  /** These two are for SQLite only. */
  disk: Disk | undefined;
  backups: BackupSchedule | undefined;
  /** Without one, there are no metrics. */
  metricsToken: string | undefined;
}
