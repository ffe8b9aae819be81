import { useState } from "react";

/** The first value that had loaded. It is kept whatever comes later. */
export function useFirst<Content>(current: Content | undefined): Content | undefined {
  const [first, setFirst] = useState(current);
  if (first === undefined && current !== undefined) setFirst(current);
  return first ?? current;
}
