import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Certificate {
  cert: string;
  key: string;
}

/** A private certificate authority, with its files in `folder`. */
export function makeAuthority(folder: string, name: string) {
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-days", "2"];
  function make(file: string, ...more: string[]) {
    const [cert, key] = [join(folder, `${file}.crt`), join(folder, `${file}.key`)];
    const files = ["-subj", `/CN=${file}`, "-out", cert, "-keyout", key];
    execFileSync("openssl", ["req", "-x509", ...newKey, ...files, ...more], { stdio: "pipe" });
    return { cert, key };
  }
  const root = make(name);
  return {
    file: root.cert,
    /** `names` is like "IP:127.0.0.1" or "DNS:localhost". */
    issue(names: string): Certificate {
      const extensions = ["-addext", `subjectAltName=${names}`, "-addext", "basicConstraints=CA:FALSE"];
      const { cert, key } = make(`${name}-server`, "-CA", root.cert, "-CAkey", root.key, ...extensions);
      return { cert: readFileSync(cert, "utf8"), key: readFileSync(key, "utf8") };
    },
  };
}
