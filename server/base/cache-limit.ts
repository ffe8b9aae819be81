/** Options for a large `LRUCache`. Unlike its `max`, they take memory as entries come, and not all at the start. */
export const growingTo = (entries: number): { maxSize: number; sizeCalculation: () => number } => ({
  maxSize: entries,
  sizeCalculation: () => 1,
});
