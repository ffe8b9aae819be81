import { messageOf } from "../../protocol/base/errors";
import { NotPinned, UntrustedWeb } from "../../server/media/untrusted-web";

/** An empty file. Its content is inlined in its address, so every gateway can serve it. */
const EMPTY_CID = "bafkqaaa";
const MOST_BYTES = 1_024 * 1_024;

/** Fetches a file with the server's own client, so that whatever would stop the server stops the doctor. */
export async function checkGateway(gateway: string): Promise<string> {
  const web = new UntrustedWeb([gateway]);
  try {
    const { type } = await web.fromGateways(EMPTY_CID, MOST_BYTES);
    if (type.includes("html")) throw new Error("The host sent a web page in its place");
    return "serves files";
  } catch (error) {
    if (error instanceof NotPinned) return "answers, and serves only the files that its owner has pinned";
    // When a host refuses on both IPv4 and IPv6, the error has no message.
    const cause = messageOf(error) || "It cannot be reached";
    throw new Error(`A test file could not be fetched. ${cause}. Check IPFS_GATEWAYS.`, { cause: error });
  } finally {
    await web.close();
  }
}
