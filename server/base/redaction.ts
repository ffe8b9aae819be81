const HIDDEN = "[redacted]";
/** Anything shorter would match ordinary words and numbers. */
const SHORTEST_SECRET = 6;

const SECRET_SETTING = /(KEY|TOKEN|SECRET|PASSWORD|AUTH)S?$/i;
const SECRET_FIELD =
  /(token|secret|password|authorization|cookie|auth|(private|secret|master|api|sealed)[_-]?key)$|^(sealed|hash|seed)$/i;

/** Secrets that are not settings, recognised by their format or by the text before them. */
const SECRET_SHAPES: [shape: RegExp, replacement: string][] = [
  [/\b(Bearer|Basic)(\s+|%20)[\w.~+/=%-]{8,}/gi, `$1 ${HIDDEN}`],
  [/([?&;](?:[\w-]{0,40}(?:token|key|secret|password)|owner|hash|code|auth)=)[^\s&"'#]+/gi, `$1${HIDDEN}`],
  [/(:\/\/)[^\s/"']+@/g, `$1${HIDDEN}@`],
  [/\beyJ[\w-]{8,}(?:\.[\w-]*){2,4}/g, HIDDEN],
  [/\bmw_[\w-]{16,}/g, HIDDEN],
  [/(?<!\d)\d{5,}:[\w-]{30,}/g, HIDDEN],
  [/\b(mintwire_(?:live|practice)\w*=)[^\s;"']+/g, `$1${HIDDEN}`],
];

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A password with a bare "%" in it.
    return text;
  }
}

/** Providers put a key in the credentials, the query or the path. A token for NATS stands where a user's name would. */
function secretsInAddress(address: string): string[] {
  // PostgreSQL's address for a local socket has no host.
  const url = address.replace("@/", "@localhost/");
  if (!URL.canParse(url)) return [address];
  const { username, password, pathname, search } = new URL(url);
  const inQuery = search.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  const inPath = pathname.split("/").filter((part) => part.length >= 16 || (part.length >= 8 && /\d/.test(part)));
  return [password || username, ...inQuery.filter((value) => value.length >= 8), ...inPath];
}

/** The secret settings, and the keys inside those that are addresses. */
export function secretsIn(settings: Partial<Record<string, string>>): string[] {
  return Object.entries(settings).flatMap(([name, value = ""]) => {
    if (SECRET_SETTING.test(name)) return [value.replace(/^Bearer\s+/i, "")];
    return /_URLS?$|_GATEWAYS$/.test(name) ? value.split(/[\s,]+/).flatMap(secretsInAddress) : [];
  });
}

export function textRedactor(secrets: string[]): (text: string) => string {
  const spellings = secrets.flatMap((secret) => [secret, percentDecoded(secret), encodeURIComponent(secret)]);
  // Replace the longest first, so that a secret that contains another is hidden whole.
  const known = [...new Set(spellings)].filter(({ length }) => length >= SHORTEST_SECRET);
  known.sort((a, b) => b.length - a.length);
  return (text) =>
    SECRET_SHAPES.reduce(
      (rest, [shape, replacement]) => rest.replace(shape, replacement),
      known.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text),
    );
}

/** For a line of JSON: hides fields by their names, at any depth, and secrets inside any text. */
export function lineRedactor(secrets: string[]): (line: string) => string {
  const redact = textRedactor(secrets);
  const hide = (field: string, value: unknown): unknown =>
    SECRET_FIELD.test(field) ? HIDDEN : typeof value === "string" ? redact(value) : value;
  return (line) => `${JSON.stringify(JSON.parse(line), hide)}\n`;
}
