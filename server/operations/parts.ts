import type { Disk } from "../store/disk";
import type { BackupSchedule } from "./backup-schedule";
import type { Health } from "./health";

export interface OperationsParts {
  health: Health;
  /** These two are for SQLite only. */
  disk: Disk | undefined;
  backups: BackupSchedule | undefined;
  /** Without one, there are no metrics. */
  metricsToken: string | undefined;
}
