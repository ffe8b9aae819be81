import { randomBytes } from "node:crypto";
import { PublicKey, TransactionMessage, VersionedTransaction } from "@solana/web3.js";
import bs58 from "bs58";
import { z } from "zod";
import { sleep, systemClock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { TOKEN_PROGRAM } from "../../protocol/solana/programs";
import { ChainTip } from "../../server/chain/nodes/chain-tip";
import { type Commitment, transportAt } from "../../server/chain/nodes/commitment";
import { type HttpTransport, httpTransport } from "../../server/chain/nodes/http-transport";
import { noHistory, NodeError, TooManyAccounts } from "../../server/chain/nodes/node-error";
import { explainNodeError, type ReliedOn } from "../../server/chain/nodes/node-faults";
import { Nodes } from "../../server/chain/nodes/nodes";
import { ACCOUNT_OPTIONS, atSlot, COMMITMENT, MOST_ACCOUNTS_PER_CALL, Rpc } from "../../server/chain/rpc";
import { PYTH_ACCOUNTS, readPythPrice, STALE_MS } from "../../server/chain/sol-price";
import { CPMM_PROGRAM } from "../../server/venues/cpmm/accounts";
import type { Config } from "../config";
import { readSettings } from "../settings/settings";
import { commitmentSchema } from "../wiring/chain";
import { examine, type Finding } from "./findings";
import { checkSocket } from "./socket-check";

const MAINNET_GENESIS = "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d";
/** Well within the cheapest plan's 10 calls a second, with room for a server that is running. */
const PAUSE_MS = 150;
/** Where a CPMM pool names its first mint. */
const POOL_MINT_OFFSET = 168;

/** These addresses are cheap to query, since the node has nothing to return for them. */
const unusedAddress = (): string => bs58.encode(randomBytes(32));
const unusedSignature = (): string => bs58.encode(randomBytes(64));
const list = z.array(z.unknown());

/** It has no signature and no instruction, and is only ever simulated. */
function emptyTransaction(): string {
  const payerKey = new PublicKey(unusedAddress());
  const message = new TransactionMessage({ payerKey, recentBlockhash: unusedAddress(), instructions: [] });
  return Buffer.from(new VersionedTransaction(message.compileToV0Message()).serialize()).toString("base64");
}

/** Some providers do not offer this call, and the server never needs it. */
const isOnMainnet = async (rpc: Rpc): Promise<boolean> =>
  (await rpc.call("getGenesisHash", [], z.string()).catch(() => MAINNET_GENESIS)) === MAINNET_GENESIS;

async function readHistory(rpc: Rpc): Promise<void> {
  const listed = await rpc.signaturesFor(PYTH_ACCOUNTS[0] as string, 10).catch(() => undefined);
  // Pyth writes constantly on mainnet, so an empty list means that the node keeps no history.
  if (listed?.length === 0 && (await isOnMainnet(rpc))) throw noHistory();
  const known = listed?.at(-1)?.signature;
  const transaction = await rpc.transaction(known ?? unusedSignature());
  if (known && !transaction) throw noHistory();
  await rpc.call(
    "getSignatureStatuses",
    [[known ?? unusedSignature()], { searchTransactionHistory: true }],
    atSlot(list),
  );
}

const PROBES: [ReliedOn, (rpc: Rpc) => Promise<unknown>][] = [
  ["getSignatureStatuses", (rpc) => rpc.call("getSignatureStatuses", [[unusedSignature()]], atSlot(list))],
  ["getTransaction", readHistory],
  ["getEpochInfo", (rpc) => rpc.finalized()],
  ["getMinimumBalanceForRentExemption", (rpc) => rpc.rentFor(0)],
  ["getTokenAccountsByOwner", (rpc) => rpc.tokenAccounts(unusedAddress(), TOKEN_PROGRAM)],
  [
    "simulateTransaction",
    (rpc) => {
      const options = { ...ACCOUNT_OPTIONS, sigVerify: false, replaceRecentBlockhash: true };
      return rpc.call("simulateTransaction", [emptyTransaction(), options], atSlot(z.object({})));
    },
  ],
  ["getSignaturesForAddress", (rpc) => rpc.signaturesFor(unusedAddress(), 1)],
  [
    "getProgramAccounts",
    (rpc) => {
      const filters = [{ memcmp: { offset: POOL_MINT_OFFSET, bytes: unusedAddress() } }];
      return rpc.call("getProgramAccounts", [CPMM_PROGRAM, { ...ACCOUNT_OPTIONS, filters }], list);
    },
  ],
  [
    "getTokenLargestAccounts",
    (rpc) =>
      rpc
        .call("getTokenLargestAccounts", [unusedAddress(), { commitment: COMMITMENT }], atSlot(list))
        // The error "not a mint" still shows that the node supports the method.
        .catch((error: unknown) => (error instanceof NodeError ? Promise.reject(error) : undefined)),
  ],
  ["getRecentPrioritizationFees", (rpc) => rpc.call("getRecentPrioritizationFees", [[unusedAddress()]], list)],
];

/** Turns the node's refusal into what the server would tell the trader. */
async function explained<Result>(method: ReliedOn, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof Refusal ? explainNodeError(method, error) : error;
  }
}

async function checkNetwork(rpc: Rpc): Promise<string> {
  const { slot } = await explained("getLatestBlockhash", rpc.latestBlockhash());
  return `at slot ${slot}${(await isOnMainnet(rpc)) ? "" : ", on a network that is not mainnet"}`;
}

async function checkAccountLimit(rpc: Rpc, most = MOST_ACCOUNTS_PER_CALL): Promise<string> {
  const params = [Array.from({ length: most }, unusedAddress), ACCOUNT_OPTIONS];
  try {
    await rpc.call("getMultipleAccounts", params, atSlot(list.length(most)));
  } catch (error) {
    if (error instanceof TooManyAccounts && error.most && error.most < most) return checkAccountLimit(rpc, error.most);
    throw error;
  }
  const cost =
    most < MOST_ACCOUNTS_PER_CALL
      ? `, not the usual ${MOST_ACCOUNTS_PER_CALL}, so reads take more calls and credits`
      : "";
  return `reads ${most} accounts in a call${cost}`;
}

async function checkSolPrice(rpc: Rpc): Promise<string> {
  const readings = (await rpc.accounts(PYTH_ACCOUNTS)).value.flatMap((account) => readPythPrice(account) ?? []);
  const [newest] = readings.sort((a, b) => b.publishedAt - a.publishedAt);
  if (!newest) throw new Error("The node has no price from Pyth. Check that SOLANA_RPC_URL is on mainnet.");
  if (Date.now() - newest.publishedAt >= STALE_MS)
    throw new Error("Pyth's price is stale. Check this machine's clock, and that the node is in step.");
  return `$${newest.usd.toFixed(2)}`;
}

async function examineNode(name: string, rpc: Rpc): Promise<Finding[]> {
  const findings = [await examine([name, () => checkNetwork(rpc)])];
  // Every other probe would fail for the same reason.
  if (findings[0]?.verdict === "MEND") return findings;
  findings.push(
    await examine([`${name}, getMultipleAccounts`, () => explained("getMultipleAccounts", checkAccountLimit(rpc))]),
  );
  for (const [method, probe] of PROBES)
    findings.push(await examine([`${name}, ${method}`, () => explained(method, probe(rpc)).then(() => "answers")]));
  return findings;
}

function pacedRpc(transports: HttpTransport[], commitment: Commitment): Rpc {
  const calls = transports.map(({ call }) =>
    transportAt(commitment, (method, params) => sleep(systemClock, PAUSE_MS).then(() => call(method, params))),
  );
  return new Rpc(new Nodes(calls, systemClock, new ChainTip(systemClock), () => false).call);
}

/** Tries each call and subscription that the server relies on, but `sendTransaction`. A node is named by its number, since its address may hold a key. */
export async function nodeFindings({ rpcUrls, wsUrls, env }: Config): Promise<Finding[]> {
  // A wrong value is reported with the other settings.
  const commitment = readSettings(commitmentSchema.catch({ SOLANA_COMMITMENT: COMMITMENT }), env).SOLANA_COMMITMENT;
  const transports = rpcUrls.map(httpTransport);
  const anyNode = pacedRpc(transports, commitment);
  const readSlot = async (): Promise<number> => (await anyNode.latestBlockhash()).slot;
  try {
    const findings = await Promise.all([
      ...transports.map((transport, index) =>
        examineNode(`Solana node ${index + 1}`, pacedRpc([transport], commitment)),
      ),
      ...wsUrls.map((url, index) => checkSocket(`Solana socket ${index + 1}`, url, { commitment, readSlot })),
      examine(["SOL price", () => checkSolPrice(anyNode)]),
    ]);
    return findings.flat();
  } finally {
    await Promise.all(transports.map((transport) => transport.close()));
  }
}
