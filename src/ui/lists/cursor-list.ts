import { batch } from "@legendapp/state";
import { type Cancel, type Clock, systemClock } from "../../../protocol/base/clock";
import { type Value, value } from "../value";

export const HOLD_MS = 5_000;

const sameIds = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((id, at) => id === b[at]);

/**
 * A live list under a cursor. The cursor belongs to an item, never to a row: if the item goes, the cursor clears.
 * While the cursor is in use the rows keep their order, and newcomers wait.
 */
export class CursorList<Item> {
  /** In the order shown. */
  readonly ids$ = value<readonly string[]>([]);
  readonly cursor$ = value<string | null>(null);
  readonly waiting$ = value(0);
  private items = new Map<string, Item>();
  /** Only items that have been on screen get an observable. */
  private readonly cells = new Map<string, Value<Item | undefined>>();
  private cancelRelease: Cancel | undefined;

  constructor(
    private readonly idOf: (item: Item) => string,
    private readonly clock: Clock = systemClock,
  ) {}

  item$(id: string): Value<Item | undefined> {
    const cell = this.cells.get(id) ?? value(this.items.get(id));
    this.cells.set(id, cell);
    return cell;
  }

  /** The item under the cursor. */
  current(): Item | undefined {
    const id = this.cursor$.get();
    return id === null ? undefined : this.item$(id).get();
  }

  all(): Item[] {
    return [...this.items.values()];
  }

  /** Takes the items in the order that they should have. */
  replace(items: readonly Item[]): void {
    this.items = new Map(items.map((item) => [this.idOf(item), item]));
    batch(() => {
      for (const [id, cell] of this.cells) {
        const item = this.items.get(id);
        if (item !== cell.peek() && JSON.stringify(item) !== JSON.stringify(cell.peek())) cell.set(item);
        if (item === undefined) this.cells.delete(id);
      }
      this.arrange();
    });
  }

  clear(): void {
    this.release();
    this.replace([]);
  }

  select(id: string): void {
    if (!this.ids$.peek().includes(id)) return;
    this.cursor$.set(id);
    this.hold();
  }

  /** Going up from the first row lets in what was waiting. */
  move(rows: number): void {
    const placeOf = (): number => this.ids$.peek().indexOf(this.cursor$.peek() ?? "");
    if (placeOf() < 0 || placeOf() + rows < 0) this.release();
    const ids = this.ids$.peek();
    const target = placeOf() < 0 && Number.isFinite(rows) ? 0 : placeOf() + rows;
    const id = ids[Math.max(0, Math.min(ids.length - 1, target))];
    if (id !== undefined) this.select(id);
  }

  hold(): void {
    this.cancelRelease?.();
    this.cancelRelease = this.clock.after(HOLD_MS, () => this.release());
  }

  release(): void {
    this.cancelRelease?.();
    this.cancelRelease = undefined;
    batch(() => this.arrange());
  }

  private arrange(): void {
    const wanted = [...this.items.keys()];
    let ids = wanted;
    if (this.cancelRelease) {
      const kept = new Set(this.ids$.peek().filter((id) => this.items.has(id)));
      // Items that belong below every row can join at once, since they move nothing.
      ids = [...kept, ...wanted.slice(wanted.findLastIndex((id) => kept.has(id)) + 1)];
    }
    if (!sameIds(ids, this.ids$.peek())) this.ids$.set(ids);
    this.waiting$.set(wanted.length - ids.length);
    if (!this.items.has(this.cursor$.peek() ?? "")) this.cursor$.set(null);
  }
}
