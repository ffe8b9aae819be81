import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import type { Lookup } from "../../../protocol/market/lookup";
import { isRuleLine } from "../../../protocol/trading/line/rule";
import type { Rule } from "../../../protocol/trading/rule";
import { strategiesQuery } from "../../services/trading/strategies";
import { wallets$ } from "../../state/account";
import { positions$ } from "../../state/trading/positions";
import type { Target } from "../../state/trading/target";
import { Keys } from "../../ui/controls/Keys";
import { usePainted } from "../../ui/use-painted";
import { lookUp } from "../paste/go-to";
import { bindingOf } from "../registry";
import { isPasted, mistakeIn } from "../../../protocol/text/pasted";
import { searchCoins } from "../order-line/coin-search";
import { coinIndexQuery, knownCoins, knownNow, pastedCoinQuery } from "../order-line/context";
import { OrderPreview } from "../order-line/OrderPreview";
import { isAlertLine, parseAlertLine } from "../../../protocol/trading/line/alert";
import { isOrderLine, parseOrderLine } from "../../../protocol/trading/line/parse";
import { type Known, type Outcome, planOrder } from "../order-line/plan";
import { usePreview } from "../order-line/use-preview";
import { strokeOf } from "../strokes";
import { alertLineOf } from "./alert-line";
import { commandEntries, HERE, spellsCommand } from "./command-entries";
import { completionEntries, planEntries } from "./order-entries";
import * as css from "./Palette.css";
import { PaletteFrame } from "./PaletteFrame";
import { type Entry, Picker } from "./Picker";
import { useRuleLine } from "./rule-line";
import type { Session } from "./session";
import { coinEntry, itemEntries, pastedEntry } from "./item-entries";
import { useSteady } from "./use-stable-order";

const MOST_ENTRIES = 40;
const MOST_COINS = 20;
const INDEX_REFRESH_MS = 5_000;
const LINE_EXAMPLES = "buy 0.5 pepe sl 8k tp 2x:50 w1-3 · sell 50% · sl entry · alert 50k · when @ada ca buy 1";
const RULE_GRAMMAR = 'when @ada "words" ca · mc<60k dev<5 · buy 0.5 sl 25 w2 · max 3 for 8h';

function useKnown(cursor: Target | undefined, pastedText: string, needsCoins: boolean): Known {
  // Listing thousands of coins keeps the server busy, and it may share its processor with this browser.
  const enabled = usePainted();
  const index = useQuery({ ...coinIndexQuery, enabled, staleTime: 0, refetchInterval: INDEX_REFRESH_MS });
  const pasted = useQuery({ ...pastedCoinQuery(pastedText), enabled: pastedText !== "" });
  // A change of holdings redraws the palette; a change of prices need not.
  const holdings = useValue(() => positions$.pick((all) => all.map(({ id, balanceRaw }) => id + balanceRaw).join()));
  useValue(() => wallets$.get());
  // eslint-disable-next-line react-hooks/exhaustive-deps -- knownCoins reads the positions
  const coins = useMemo(() => (needsCoins ? knownCoins(index.data) : []), [index.data, holdings, needsCoins]);
  return { ...knownNow(cursor, coins), coinsAreFresh: index.isFetchedAfterMount, pasted: pasted.error ?? pasted.data };
}

function searchEntries(query: string, coinsOnly: boolean, { coins }: Known, session: Session): Entry[] {
  if (query === "" && !coinsOnly) return commandEntries(query, session, MOST_ENTRIES);
  const found = searchCoins(coins, query, MOST_COINS).map(coinEntry);
  if (coinsOnly) return found;
  const commands = commandEntries(query, session, MOST_ENTRIES);
  const usable = commands.filter(({ group }) => group === HERE);
  return [...new Set([...usable, ...itemEntries(query), ...found, ...commands])].slice(0, MOST_ENTRIES);
}

interface Props {
  coinsOnly: boolean;
  firstText: string;
  /** The rule that the first text is an edit of. */
  firstRule: Rule | undefined;
  /** What was under the cursor as it opened. The panes may move on behind it. */
  cursor: Target | undefined;
  opener: Element | null;
  /** Replaces the coin search with the whole palette. */
  onSearchAll: () => void;
  /** Comes back from a confirmation that was declined. */
  onReopen: (text: string, rule: Rule | undefined) => void;
}

export function PaletteDialog({
  coinsOnly,
  firstText,
  firstRule,
  cursor,
  opener,
  onSearchAll,
  onReopen,
}: Props): ReactNode {
  const [text, setText] = useState(firstText);
  const session = { setText };
  const parsed = !coinsOnly && isOrderLine(text) && !spellsCommand(text) ? parseOrderLine(text) : undefined;
  const parsedAlert = !coinsOnly && isAlertLine(text) ? parseAlertLine(text) : undefined;
  const isRule = !coinsOnly && isRuleLine(text);
  const [edited, setEdited] = useState(firstRule);
  // A rule that is typed after the line was cleared is a new one.
  if (edited && !isRule) setEdited(undefined);
  const isLine = isRule || Boolean(parsed ?? parsedAlert);
  const named = isLine ? ((parsed?.order ?? parsedAlert?.alert)?.coin?.text ?? "") : text.trim();
  const pasted = isPasted(named);
  // An order needs a coin, whereas a search can also lead to a wallet or a post.
  const known = useKnown(cursor, pasted && isLine ? named : "", coinsOnly || text !== "");
  const found = useQuery<Lookup>({
    queryKey: ["lookup", named],
    queryFn: () => lookUp(named),
    enabled: pasted && !isLine,
    gcTime: 0,
    retry: false,
  });
  useQuery({ ...strategiesQuery, notifyOnChangeProps: ["data"] });
  const outcome: Outcome | undefined = parsed?.order
    ? planOrder(text, parsed.order, known)
    : parsed && { state: "wrong", fault: parsed.fault };
  const plan = outcome?.state === "ready" ? outcome.plan : undefined;
  const shown = usePreview(plan);

  const ruleLine = useRuleLine(isRule ? text : undefined, { setText, edited, reopen: () => onReopen(text, edited) });
  const otherLine = parsedAlert ? alertLineOf(text, parsedAlert, known, session) : ruleLine;
  const completions = outcome ? completionEntries(text, outcome, known, session) : [];
  const entries = useSteady(
    `${(outcome ?? otherLine)?.state ?? "search"} ${text}`,
    outcome
      ? [...(plan ? planEntries(text, plan, shown) : []), ...completions]
      : otherLine
        ? otherLine.entries
        : pasted
          ? [found.data ?? []].flat().map(pastedEntry)
          : searchEntries(named, coinsOnly, known, session),
  );
  const lookup = found.error?.message ?? "Looking for the coin…";

  /** Otherwise a second Ctrl+K would send the focus, and the typing after it, to the browser's address bar. */
  function keepOwnKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || strokeOf(event.nativeEvent) !== bindingOf("palette.open")) return;
    event.preventDefault();
    if (coinsOnly) onSearchAll();
    else setText("");
  }

  const title = coinsOnly ? "Find a token" : "Command palette";
  return (
    <PaletteFrame title={title} opener={opener}>
      <div className={css.menu} onKeyDown={keepOwnKey}>
        <Picker
          label={title}
          placeholder={coinsOnly ? "Name, symbol or address…" : "Search or trade…"}
          text={text}
          onText={setText}
          entries={entries}
          nothing={isLine ? "" : pasted || !known.coinsAreFresh ? lookup : mistakeIn(named)}
        >
          {outcome && <OrderPreview line={text} outcome={outcome} shown={shown} completable={completions.length > 0} />}
          {otherLine?.preview}
        </Picker>
      </div>
      <p className={css.footer}>
        <span>
          <Keys binding="enter" /> {plan ? "send" : "choose"}
        </span>
        {isLine && (
          <span>
            <Keys binding="Tab" /> complete
          </span>
        )}
        {!coinsOnly && <span>{isRule ? RULE_GRAMMAR : LINE_EXAMPLES}</span>}
      </p>
    </PaletteFrame>
  );
}
