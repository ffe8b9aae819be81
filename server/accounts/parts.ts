import type { Documents } from "./documents";
import type { PracticeTrader } from "./practice-trader";
import type { Sessions } from "./sessions";
import type { UserSettings } from "./user-settings";
import type { Users } from "./users";

export interface AccountParts {
  users: Users;
  sessions: Sessions;
  settings: UserSettings;
  documents: Documents;
  practiceTrader: PracticeTrader | undefined;
}
