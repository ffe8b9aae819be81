export interface EnvFile {
  settings: Record<string, string>;
  /** The numbers of the lines that are neither a setting, a comment nor blank, or that leave a quote open. */
  unread: number[];
}

/** A line copied from a Unix shell, from cmd or from PowerShell is a setting too. */
const SETTING = /^(?:export\s+|set\s+|\$env:)?([a-z_][\w.]*)\s*=(.*)$/i;
/** Word processors, and TextEdit, curl the quotes. */
const QUOTED = /^\s*(?:["“”](.*?)["“”]|['‘’](.*?)['‘’]|`(.*?)`)\s*;?\s*(?:#.*)?$/;
/** Byte-order marks left by joining files, zero-width marks from pasting, and the end-of-file mark of DOS. */
const INVISIBLE = new RegExp(`[\\p{Cf}\\0${String.fromCharCode(0x1a)}]`, "gu");

function valueOf(text: string): string | undefined {
  const quoted = QUOTED.exec(text);
  if (!quoted && /^\s*["“”'‘’`]/.test(text)) return undefined;
  return quoted ? (quoted[1] ?? quoted[2] ?? quoted[3] ?? "") : text.replace(/\s#.*$/, "").trim();
}

/** Node's own parser is not used: it turns the "\n" of a quoted Windows path into a line break, and cuts at any "#". */
export function parseEnvFile(text: string): EnvFile {
  const file: EnvFile = { settings: {}, unread: [] };
  for (const [index, raw] of text.replace(INVISIBLE, "").split("\n").entries()) {
    // cmd's `echo "A=b" > .env` keeps the quotes.
    const line = raw.trim().replace(/^(?:set\s+)?"(\w+=[^"]*)"$/i, "$1");
    const [, name, written = ""] = SETTING.exec(line) ?? [];
    const value = valueOf(written);
    if (name && value !== undefined) file.settings[name.toUpperCase()] = value;
    else if (line !== "" && !line.startsWith("#")) file.unread.push(index + 1);
  }
  return file;
}
