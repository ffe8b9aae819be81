import type { Instance } from "../../protocol/instance/instance";
import type { UnreadableRows } from "../store/unreadable-rows";
import type { Admission } from "./admission";
import type { ApiKeys } from "./api-keys";
import type { Documents } from "./documents";
import type { PracticeTrader } from "./practice-trader";
import type { Sessions } from "./sessions";
import type { SignIns } from "./sign-ins";
import type { TelegramOidc } from "./telegram-oidc";
import type { TelegramWidget } from "./telegram-widget";
import type { UserSettings } from "./user-settings";
import type { Users } from "./users";

export interface AccountParts {
  admission: Admission;
  users: Users;
  sessions: Sessions;
  signIns: SignIns;
  apiKeys: ApiKeys;
  settings: UserSettings;
  /** It is started with automation, once the inbox listens. */
  unreadable: UnreadableRows;
  documents: Documents;
  practiceTrader: PracticeTrader | undefined;
  telegram: {
    /** The one that the login page offers. */
    method: Instance["signIn"]["telegram"];
    widget: TelegramWidget | undefined;
    oidc: TelegramOidc | undefined;
  };
  /** Where browsers find this server, when that is not where it listens. */
  publicUrl: URL | undefined;
}
