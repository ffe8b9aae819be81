/** A map that forgets the entry written longest ago once it is full. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  constructor(
    private readonly capacity: number,
    private readonly onForget?: (key: Key, value: Value) => void,
  ) {
    super();
  }

  override set(key: Key, value: Value): this {
    this.delete(key);
    super.set(key, value);
    if (this.size > this.capacity) {
      const [oldestKey, oldestValue] = this.entries().next().value as [Key, Value];
      this.delete(oldestKey);
      this.onForget?.(oldestKey, oldestValue);
    }
    return this;
  }

  /** The entry for a key, made first if there is none. */
  obtain(key: Key, make: () => Value): Value {
    if (!this.has(key)) this.set(key, make());
    return this.get(key) as Value;
  }
}
