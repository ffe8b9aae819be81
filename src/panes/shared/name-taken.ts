const folded = (name: string): string => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/**
 * Why a name cannot be given, if one of `names` reads the same. The API allows duplicates, so a thing that already
 * shares its `present` name may keep it.
 */
export function whyNameIsTaken(kind: string, name: string, names: string[], present?: string): string | undefined {
  if (present !== undefined && folded(name) === folded(present)) return undefined;
  return names.some((other) => folded(other) === folded(name))
    ? `You already have a ${kind} with this name.`
    : undefined;
}
