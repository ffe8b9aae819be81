import { addressesIn, shortAddress } from "../../../protocol/address";
import { showCoin } from "../../panes/tokens/search";
import { coins } from "../../state/coins";
import { positions$ } from "../../state/positions";
import { plain } from "../../ui/format";
import { applies } from "../command";
import { commands, keysOf } from "../registry";

export interface Entry {
  id: string;
  group: string;
  title: string;
  detail?: string;
  binding?: string;
  run: () => void;
}

const MOST_ENTRIES = 50;

/** Every word typed must begin a word of the text. */
function matches(query: string, text: string): boolean {
  const words = text.toLowerCase().split(/[\s·$]+/);
  return query
    .toLowerCase()
    .split(/[\s$]+/)
    .every((typed) => words.some((word) => word.startsWith(typed)));
}

function commandEntries(query: string): Entry[] {
  return (
    commands
      .filter((command) => !command.keysOnly && applies(command))
      .map((command) => ({ ...command, detail: command.detail?.(), binding: keysOf(command)[0] }))
      .filter(({ title, group, detail }) => matches(query, group === "Wallets" ? `${title} ${detail ?? ""}` : title))
      // With nothing typed, Enter takes the first entry, which must never spend money.
      .sort((a, b) => (query === "" ? Number(a.group === "Trade") - Number(b.group === "Trade") : 0))
  );
}

function coinEntries(query: string): Entry[] {
  const entry = (mint: string, title: string, detail: string): Entry => ({
    id: mint,
    group: "Coins",
    title,
    detail,
    run: () => showCoin(mint),
  });
  const pasted = addressesIn(query).map((mint) => entry(mint, "Open this address", mint));
  if (pasted.length > 0) return pasted;
  const known = new Map([...(positions$.peek() ?? []), ...coins.all()].map((coin) => [coin.mint, coin]));
  return [...known.values()]
    .filter(({ name, symbol }) => matches(query, `${symbol} ${name}`))
    .map(({ mint, name, symbol }) => entry(mint, plain(symbol), `${plain(name)} · ${shortAddress(mint)}`));
}

export function entriesFor(query: string, coinsOnly: boolean): Entry[] {
  const typed = query.trim();
  const found = coinsOnly ? coinEntries(typed) : [...commandEntries(typed), ...(typed ? coinEntries(typed) : [])];
  return found.slice(0, MOST_ENTRIES);
}
