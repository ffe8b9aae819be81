/** Three versions of one thing: as this tab last read it, as this tab has changed it, and as it is stored now. */
export interface Versions<Content> {
  base: Content;
  mine: Content;
  stored: Content;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The stored fields, but for those that this tab has set or removed. */
export function mergeFields<Fields extends object>({ base, mine, stored }: Versions<Fields>): Fields {
  const names = Object.keys({ ...stored, ...mine }) as (keyof Fields)[];
  const fields = names.map((name) => [name, (same(base[name], mine[name]) ? stored : mine)[name]]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined)) as Fields;
}

/** The stored list, with the entries that this tab has added, changed or removed. */
export function mergeLists<Entry extends object>(
  { base, mine, stored }: Versions<readonly Entry[]>,
  idOf: (entry: Entry) => string,
): Entry[] {
  const find = (list: readonly Entry[], entry: Entry): Entry | undefined =>
    list.find((other) => idOf(other) === idOf(entry));
  const merged = stored.flatMap((entry) => {
    const before = find(base, entry);
    const own = find(mine, entry);
    if (!own) return before ? [] : [entry];
    return [before ? mergeFields({ base: before, mine: own, stored: entry }) : own];
  });
  for (const [place, entry] of mine.entries()) {
    if (find(stored, entry) || same(entry, find(base, entry))) continue;
    // An entry that took another's place, as a renamed one does, keeps it. A new one goes last.
    merged.splice(place < base.length ? place : merged.length, 0, entry);
  }
  return merged;
}
