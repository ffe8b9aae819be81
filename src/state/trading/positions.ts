import { batch } from "@legendapp/state";
import type { Position } from "../../../protocol/trading/position";
import { CursorList } from "../../ui/lists/cursor-list";
import { focusPane } from "../layout/focus";
import { pushed } from "../live";
import { arrangePositions, type PositionView } from "./position-figures";
import { value } from "../../ui/value";
import { assignNumbers, numberIn, type Numbers, NUMBERS_KEY, numbersFromText, numbersToText } from "./position-numbers";
import { readStored, store } from "../storage";
import { onPaper } from "../account";

/** Every wallet's open positions, but for the folded ones. */
export const positions$ = pushed<readonly Position[]>();
/** Undefined until they have been read. */
export const positionCount = (): number | undefined => positions$.pick(({ length }) => length);
export const positionView$ = value<PositionView>({ search: "", sort: "number", reversed: false });
/** What the Positions pane lists. */
export const positionList = new CursorList<Position>((position) => position.id);
/** They outlive a reload, or keys that the user knows by heart would sell another coin. */
const numbers$ = value<Numbers>(numbersFromText(readStored(NUMBERS_KEY, "sessionStorage")));
numbers$.onChange((numbers) => {
  const text = numbersToText(numbers);
  if (text !== readStored(NUMBERS_KEY, "sessionStorage")) store(NUMBERS_KEY, text, "sessionStorage");
});

/** The digit that goes to a position, after "g". */
export const numberOf = (positionId: string): number | undefined => numberIn(numbers$.get(), positionId);

export function positionNumbered(number: number): Position | undefined {
  const id = numbers$.get()[number - 1]?.id;
  return positions$.pick((all) => all.find((position) => position.id === id));
}

/** How many received tokens the server has not priced. They are listed only while `foldedOpen$` is set. */
export const foldedCount$ = value(0);
export const foldedOpen$ = value(false);
export const foldedStatus$ = value<"loading" | "failed" | "read">("read");
let folded: Position[] = [];

export const foldedRows = (): readonly Position[] => folded;

function list(): void {
  const live = positions$.get();
  if (!("data" in live)) return;
  const positions = live.data;
  // Once priced, a token is a position like any other, and must not come back as folded after it is sold.
  const priced = new Set(positions.map(({ id }) => id));
  folded = folded.filter(({ id }) => !priced.has(id));
  const view = positionView$.peek();
  positionList.replace([...arrangePositions(positions, view, numbers$.peek()), ...arrangePositions(folded, view)]);
}

export function receiveFolded(positions: Position[]): void {
  folded = foldedOpen$.peek() ? positions : [];
  list();
}

export function toggleFolded(): void {
  foldedOpen$.set(!foldedOpen$.peek());
  receiveFolded([]);
}

export function receivePositions(positions: Position[]): void {
  batch(() => {
    positions$.set(positions);
    numbers$.set(assignNumbers(numbers$.peek(), positions, performance.now()));
    list();
  });
}

/** The user chose this sort order, so it applies at once, even while the cursor is in use. */
export function changePositionView(change: Partial<PositionView>): void {
  positionView$.set({ ...positionView$.peek(), ...change });
  positionList.release();
  list();
}

export function showPosition(id: string | undefined): void {
  changePositionView({ search: "" });
  // If it has closed meanwhile, the keys must not be left on some other position.
  positionList.cursor$.set(null);
  if (id !== undefined) positionList.select(id);
  focusPane("positions");
}

/** The positions that a total may add up. */
export function countedIn(positions: readonly Position[]): Position[] {
  const paper = onPaper();
  return positions.filter((position) => position.paper === paper);
}

/** A price no longer counts as current once the server is out of reach. */
export function priceStatusOf({ priceStatus, unread }: Position): Position["priceStatus"] | "unread" {
  if (unread) return "unread";
  return (priceStatus === "live" || priceStatus === "polled") && positions$.isStale() ? "stale" : priceStatus;
}

export function positionIn(walletId: string | undefined, mint: string): Position | undefined {
  return positions$.pick((all) => all.find((position) => position.walletId === walletId && position.mint === mint));
}
