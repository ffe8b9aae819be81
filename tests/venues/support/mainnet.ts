import { MessageV0, PublicKey, VersionedTransaction } from "@solana/web3.js";
import bs58 from "bs58";
import { venues } from "../../../server/venues";
import { corpusJson } from "../../support/corpus";

export type Action = Record<string, string>;

const COMPARED = "kind venue mint side trader tokenAmount quoteAmount quoteMint creator name symbol uri newPool";

/** Every recorded transaction, with the actions on our venues that it is known to hold. */
export function recordedTransactions() {
  const { transactions } = corpusJson("transactions", "expected.json");
  return Object.entries<{ actions: Action[] }>(transactions).map(([file, { actions }]) => {
    const reply = corpusJson("transactions", file);
    const ours = actions.filter((action) => venues.some(({ id }) => id === action.venue));
    return { file, result: reply.result ?? reply, actions: ours };
  });
}

export const essentials = (action: Action) =>
  Object.fromEntries(Object.entries(action).filter(([name]) => COMPARED.split(" ").includes(name)));

type RawInstruction = { programId?: string; programIdIndex: number; accounts?: (string | number)[]; data?: string };
type Key = { pubkey: string; source?: string };

/** One `getTransaction` result as a node would give it in each of the three encodings. */
export function inEveryEncoding(result: ReturnType<typeof corpusJson>) {
  const { message, signatures } = result.transaction;
  const listed: Key[] = message.accountKeys.map((key: string | Key) =>
    typeof key === "string" ? { pubkey: key } : key,
  );
  const lookedUp = ({ source }: Key) => source === "lookupTable";
  const written = listed.filter((key) => !lookedUp(key)).map(({ pubkey }) => pubkey);
  const loadedAddresses = listed.some(lookedUp)
    ? { writable: listed.filter(lookedUp).map(({ pubkey }) => pubkey), readonly: [] }
    : (result.meta.loadedAddresses ?? { writable: [], readonly: [] });
  const keys: string[] = [...written, ...loadedAddresses.writable, ...loadedAddresses.readonly];

  const indexOf = (key: string | number) => (typeof key === "number" ? key : keys.indexOf(key));
  const numbered = ({ programId, programIdIndex, accounts = [], data = "", ...rest }: RawInstruction) => ({
    ...rest,
    programIdIndex: indexOf(programId ?? programIdIndex),
    accounts: accounts.map(indexOf),
    data,
  });
  const named = (raw: RawInstruction) => {
    const { programIdIndex, accounts, ...rest } = numbered(raw);
    return { ...rest, programId: keys[programIdIndex], accounts: accounts.map((index) => keys[index]) };
  };
  const rewritten = (convert: (raw: RawInstruction) => object, accountKeys: unknown[]) => ({
    ...result,
    transaction: { signatures, message: { accountKeys, instructions: message.instructions.map(convert) } },
    meta: {
      ...result.meta,
      loadedAddresses,
      innerInstructions: result.meta.innerInstructions?.map((group: { instructions: RawInstruction[] }) => ({
        ...group,
        instructions: group.instructions.map(convert),
      })),
    },
  });

  const wire = new MessageV0({
    header: { numRequiredSignatures: signatures.length, numReadonlySignedAccounts: 0, numReadonlyUnsignedAccounts: 0 },
    staticAccountKeys: written.map((key) => new PublicKey(key)),
    recentBlockhash: message.recentBlockhash,
    compiledInstructions: (message.instructions as RawInstruction[]).map(numbered).map((instruction) => ({
      programIdIndex: instruction.programIdIndex,
      accountKeyIndexes: instruction.accounts,
      data: bs58.decode(instruction.data),
    })),
    addressTableLookups: [],
  });
  const bytes = new VersionedTransaction(wire, signatures.map(bs58.decode)).serialize();
  const json = rewritten(numbered, written);
  return {
    recorded: result,
    json,
    jsonParsed: rewritten(
      named,
      keys.map((pubkey) => ({ pubkey })),
    ),
    base64: { ...json, transaction: [Buffer.from(bytes).toString("base64"), "base64"] },
  };
}

/** The recorded accounts come in several wrappings. */
export function recordedAccount(file: string) {
  const saved = corpusJson("accounts", file);
  const { owner, data } = saved.result?.value ?? saved;
  return { owner, lamports: 1n, data: Buffer.from([data].flat()[0], "base64") };
}
