const REST_MS = { alone: 30, amongOthers: 200 };

/**
 * For a pane that follows the cursor. Call the result at each move: it says how long to wait before asking the server.
 * A held key passes over many coins, and each would cost the node requests and the next key its frame.
 */
export function restTimer(): () => number {
  let movedAt = -Infinity;
  return () => {
    const isAlone = performance.now() - movedAt > 2 * REST_MS.amongOthers;
    movedAt = performance.now();
    return isAlone ? REST_MS.alone : REST_MS.amongOthers;
  };
}
