import { messageOf } from "../../protocol/base/errors";
import { COMMAND } from "../../server/base/command-name";

type SystemError = NodeJS.ErrnoException & { port?: number; address?: string; hostname?: string };

function listeningTrouble({ code, syscall, port = 0, address, hostname }: SystemError): string | undefined {
  if (code === "EADDRINUSE") return `Port ${port} is in use. Stop what holds it, or choose another port.`;
  if (syscall === "listen" && code === "EACCES")
    return `This user may not listen on port ${port}. Choose another PORT.`;
  if (syscall === "listen" || syscall === "getaddrinfo")
    return `${address ?? hostname ?? "That"} is not an address of this machine. Check HOST.`;
  return undefined;
}

/** What stopped a command, for the person who typed it. */
export function inOneLine(error: unknown): string {
  const message = messageOf(error).replace(/\s*\n\s*/g, " ");
  if (!(error instanceof Error)) return message;
  const { code } = error as SystemError;
  if (String(code).startsWith("ERR_PARSE_ARGS")) return `${message.split(/\.\s/)[0] ?? ""}. Try ${COMMAND} --help.`;
  return listeningTrouble(error) ?? message;
}
