import { useValue } from "@legendapp/state/react";
import { Check, LayoutDashboard, Menu as MenuIcon, Search } from "lucide-react";
import type { ReactNode } from "react";
import { runCommand } from "../../commands/registry";
import { connection$, roundTripMs$, unreachable$ } from "../../state/connection";
import { activeLayout, layoutNames, layouts$ } from "../../state/layout/layout";
import { smallScreen$ } from "../../state/screen";
import { user$ } from "../../state/session";
import { menuIsOpen, toggleMenu } from "../../state/layout/sidebars";
import { Brand } from "../../ui/display/Brand";
import { Button } from "../../ui/controls/Button";
import { plain } from "../../ui/display/format";
import { grow, row } from "../../ui/styles/layout.css";
import { Menu, MenuHeading, MenuRule } from "../../ui/menus/Menu";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { clipped } from "../../ui/styles/text.css";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { CommandItem } from "../../commands/controls/CommandItem";
import { Mode } from "./Mode";
import * as css from "./shell.css";

const LAYOUT_COMMANDS = ["save", "rename", "reset", "delete", "restorePresets"];

function Wire({ brief }: { brief: boolean }): ReactNode {
  // A proxy can open the socket for a server that says nothing.
  const state = useValue(() =>
    connection$.get() === "connected" && unreachable$.get() ? "connecting" : connection$.get(),
  );
  const roundTripMs = useValue(() => roundTripMs$.get());
  return (
    <span className={row} style={{ flexShrink: 0 }}>
      <span className={css.wire[state]} role="img" aria-label={state} />
      Wire
      {state !== "connected" && <span className={css.wireDetail}>{brief ? "down" : state}</span>}
      {state === "connected" && !brief && (
        <span className={css.wireDetail}>{roundTripMs !== null && `${roundTripMs} ms`}</span>
      )}
    </span>
  );
}

function LayoutMenu(): ReactNode {
  const { name, draft } = useValue(activeLayout);
  useValue(() => layouts$.get());
  return (
    <Menu
      trigger={
        <Button
          look="quiet"
          scale="small"
          aria-label={`Layout: ${name}${draft ? ", edited" : ""}`}
          style={{ flexShrink: 1, minWidth: 0 }}
        >
          <LayoutDashboard size={14} />
          <span className={clipped}>
            {name}
            {draft && " · edited"}
          </span>
        </Button>
      }
    >
      {layoutNames().map((each, index) => (
        <CommandItem key={each} id={`layout.switch.${index + 1}`}>
          <span className={row}>
            {each} {each === name && <Check size={14} />}
          </span>
        </CommandItem>
      ))}
      <MenuRule />
      {LAYOUT_COMMANDS.map((id) => (
        <CommandItem key={id} id={`layout.${id}`} />
      ))}
    </Menu>
  );
}

function AccountMenu(): ReactNode {
  const user = useValue(() => user$.get());
  const username = plain(user?.username ?? "");
  return (
    <Menu
      trigger={
        <button type="button" className={css.avatar} aria-label="Account menu">
          <Picture src={user?.photoUrl ?? null} initials={firstLetters(username, 1) || "U"} size={30} shape="round" />
        </button>
      }
    >
      {username && <MenuHeading>{username}</MenuHeading>}
      {["go.settings", "help.open", "theme.light", "theme.dark", "theme.system"].map((id) => (
        <CommandItem key={id} id={id} />
      ))}
      <MenuRule />
      <CommandItem id="session.logout" />
    </Menu>
  );
}

export function TopBar(): ReactNode {
  const small = useValue(() => smallScreen$.get());
  const menuOpen = useValue(menuIsOpen);
  const search = (): void => runCommand("palette.open");
  return (
    <header className={css.topBar}>
      <div className={row}>
        <Button look="quiet" className={css.barButton} aria-label="Menu" aria-expanded={menuOpen} onClick={toggleMenu}>
          <MenuIcon size={18} />
        </Button>
        <Brand />
        {!small && <Mode />}
      </div>
      {small ? (
        <div className={row}>
          <Wire brief />
          <Button look="quiet" className={css.barButton} aria-label="Search or trade" onClick={search}>
            <Search size={18} />
          </Button>
        </div>
      ) : (
        <button type="button" className={css.searchBox} aria-label="Search or trade…" onClick={search}>
          <Search size={14} />
          <span className={grow}>Search or trade…</span>
          <CommandKeys id="palette.open" />
        </button>
      )}
      <div className={css.topBarEnd}>
        {!small && <LayoutMenu />}
        {!small && <Wire brief={false} />}
        <AccountMenu />
      </div>
    </header>
  );
}
