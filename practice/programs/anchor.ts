import { PublicKey } from "@solana/web3.js";
import BN from "bn.js";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import type { AccountSource } from "../chain/accounts";
import { derive, keyOf, type Seed } from "../chain/addresses";
import { type Call, type Program, ProgramError } from "../chain/call";
import { type AccountMeta, type Instruction, readonly } from "../chain/message";

type Fields = Record<string, unknown>;
type IdlSeed = { kind: "const"; value: number[] } | { kind: "account"; path: string };

interface IdlAccount {
  name: string;
  signer?: boolean;
  writable?: boolean;
  optional?: boolean;
  address?: Address;
  pda?: { seeds: IdlSeed[]; program?: IdlSeed };
}

interface Layout {
  encode(value: Fields, into: Buffer): number;
  decode(bytes: Buffer): Fields;
}

/** The parts of an Anchor `Program` that the net uses. Its own encoders stop at 1,000 bytes; its layouts do not. */
interface AnchorClient {
  idl: {
    address: Address;
    instructions: { name: string; accounts: IdlAccount[] }[];
    accounts: { name: string; discriminator: number[] }[];
    events: { name: string; discriminator: number[] }[];
    errors: { name: string; code: number }[];
  };
  coder: {
    instruction: {
      encode(name: string, args: Fields): Buffer;
      decode(data: Buffer): { name: string; data: Fields } | null;
    };
    types: { typeLayouts: Map<string, Layout> };
  };
}

export interface AnchorCall {
  call: Call;
  args: Fields;
  /** An account by its name in the IDL. */
  at: (name: string) => Address;
  remaining: Address[];
}

export const EVENT_TAG = Buffer.from("e445a52e51cb9a1d", "hex");
const SCRATCH_BYTES = 8_192;
/** One for every encoding, since allocating it takes longer than filling it. */
const scratch = Buffer.alloc(SCRATCH_BYTES);
export const ANCHOR_ERRORS = {
  instructionFallbackNotFound: 101,
  constraintMut: 2000,
  constraintHasOne: 2001,
  constraintSeeds: 2006,
  constraintAddress: 2012,
  accountNotEnoughKeys: 3005,
  accountNotSigner: 3010,
  accountNotInitialized: 3012,
};

// Through hexadecimal, which takes no division.
export const toBn = (value: bigint): BN => new BN(value.toString(16), 16);
export function fromBn(value: unknown): bigint {
  const hex = (value as BN).toString(16);
  return hex.startsWith("-") ? -BigInt(`0x${hex.slice(1)}`) : BigInt(`0x${hex}`);
}

export const eventAuthorityOf = (program: Address): Address => derive(program, Buffer.from("__event_authority"));

/** Emits an event as most of these programs do: to the logs, and again as an instruction to itself. */
export function emitEvent(call: Call, event: Buffer, { logged = true } = {}): void {
  const { program } = call.instruction;
  if (logged) call.run.log(`Program data: ${event.toString("base64")}`);
  const authority = { ...readonly(eventAuthorityOf(program)), signer: true };
  call.invoke({ program, accounts: [authority], data: Buffer.concat([EVENT_TAG, event]) });
}

const constants = new WeakMap<number[], Seed>();

/** A seed of an address's length is given as that address, since it may name a program. */
const constantSeed = (bytes: number[]): Seed =>
  obtain(constants, bytes, () => (bytes.length === 32 ? new PublicKey(bytes).toBase58() : Buffer.from(bytes)));

const isStruct = (value: unknown): value is Fields => value?.constructor === Object;

/** Lets handlers give amounts as bigints and keys as addresses. */
function toAnchorFields(fields: Fields, blank: Fields = {}): Fields {
  const converted = { ...blank };
  for (const name in fields) {
    const value = fields[name];
    if (typeof value === "bigint") converted[name] = toBn(value);
    else if (isStruct(value) && isStruct(blank[name])) converted[name] = toAnchorFields(value, blank[name]);
    else converted[name] = typeof value === "string" && blank[name] instanceof PublicKey ? keyOf(value) : value;
  }
  return converted;
}

/** Encodes, decodes and checks one program's instructions, accounts and events, all from its IDL. */
export class AnchorProgram {
  readonly id: Address;
  private readonly client: AnchorClient;
  private readonly blanks = new Map<string, Fields>();
  private readonly positions = new WeakMap<IdlAccount[], Map<string, number>>();
  private readonly decoded = new WeakMap<Buffer, Fields>();

  constructor(client: object) {
    this.client = client as AnchorClient;
    this.id = this.client.idl.address;
  }

  /** Fields that are left out are zero. */
  encodeAccount(name: string, fields: object, size: number): Buffer {
    return Buffer.concat([this.encode(this.client.idl.accounts, name, fields as Fields)], size);
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the SDK's type
  read<State>(accounts: AccountSource, address: Address): State {
    const account = accounts.get(address);
    const known = account && this.decoded.get(account.data);
    if (known) return known as State;
    const kind = this.client.idl.accounts.find(({ discriminator }) =>
      discriminator.every((byte, index) => account?.data[index] === byte),
    );
    if (!account || !kind) throw this.error("accountNotInitialized");
    const state = this.layout(kind.name).decode(Buffer.concat([account.data.subarray(8)], SCRATCH_BYTES));
    this.decoded.set(account.data, state);
    return state as State;
  }

  error(name: string): ProgramError {
    const builtIn: Partial<Record<string, number>> = ANCHOR_ERRORS;
    const code = builtIn[name] ?? this.client.idl.errors.find((error) => error.name === name)?.code;
    if (code === undefined) throw new Error(`The IDL has no error called ${name}`);
    return new ProgramError({ Custom: code });
  }

  emit(call: Call, name: string, fields: Fields, options?: { logged: boolean }): void {
    emitEvent(call, this.encode(this.client.idl.events, name, fields), options);
  }

  /** The instruction's accounts of these names must be the ones that the state records. */
  requireLinked<Name extends string>(state: Record<Name, PublicKey>, at: (name: Name) => Address, names: Name[]): void {
    if (names.some((name) => !state[name].equals(keyOf(at(name))))) throw this.error("constraintHasOne");
  }

  /** Builds an instruction, deriving each account that is not given. */
  instruction(
    accounts: AccountSource,
    name: string,
    args: Fields,
    given: Record<string, Address>,
    remaining: AccountMeta[] = [],
  ): Instruction {
    const specs = this.accountsOf(name);
    const known: Record<string, Address> = { program: this.id, eventAuthority: eventAuthorityOf(this.id), ...given };
    const at = (wanted: string): Address => {
      const spec = specs.find((candidate) => candidate.name === wanted);
      const address = known[wanted] ?? (spec && this.expectedAddress(spec, at, accounts));
      if (!address) throw new Error(`${name} needs the account ${wanted}`);
      return address;
    };
    // The program's own address stands for an optional account that is left out.
    const metas = specs.map(({ name, optional, signer = false, writable = false }) =>
      optional && !known[name] ? readonly(this.id) : { address: at(name), signer, writable },
    );
    const data = this.client.coder.instruction.encode(name, toAnchorFields(args));
    return { program: this.id, accounts: [...metas, ...remaining], data };
  }

  /** `unseeded` names instructions whose IDL seeds are known to be wrong, and so cannot be checked. */
  serve(handlers: Partial<Record<string, (call: AnchorCall) => void>>, unseeded: string[] = []): Program {
    return (call) => {
      const { data, accounts: metas } = call.instruction;
      if (call.depth > 1 && data.subarray(0, 8).equals(EVENT_TAG)) return;
      const decoded = this.client.coder.instruction.decode(data);
      const handler = decoded && handlers[decoded.name];
      if (!decoded || !handler) throw this.error("instructionFallbackNotFound");
      call.log(`Instruction: ${decoded.name.charAt(0).toUpperCase()}${decoded.name.slice(1)}`);

      const specs = this.accountsOf(decoded.name);
      if (metas.length < specs.length) throw this.error("accountNotEnoughKeys");
      const positions = obtain(this.positions, specs, () => new Map(specs.map(({ name }, index) => [name, index])));
      const at = (name: string): Address => call.address(positions.get(name) ?? -1);
      for (const spec of specs) {
        const address = at(spec.name);
        if (spec.optional && address === this.id) continue;
        if (spec.signer && !call.isSigner(address)) throw this.error("accountNotSigner");
        if (spec.writable && !call.run.keys.get(address)?.writable) throw this.error("constraintMut");
        const expected = unseeded.includes(decoded.name) ? spec.address : this.expectedAddress(spec, at, call);
        if (expected && expected !== address) throw this.error(spec.pda ? "constraintSeeds" : "constraintAddress");
      }
      handler({ call, args: decoded.data, at, remaining: metas.slice(specs.length).map((meta) => meta.address) });
    };
  }

  private expectedAddress(spec: IdlAccount, at: (name: string) => Address, accounts: AccountSource): Address | null {
    if (spec.address !== undefined || !spec.pda) return spec.address ?? null;
    const valueOf = (seed: IdlSeed): Seed => {
      if (seed.kind === "const") return constantSeed(seed.value);
      const [name = "", field] = seed.path.split(".");
      return field ? (this.read<Fields>(accounts, at(name))[field] as PublicKey).toBuffer() : at(name);
    };
    const program = spec.pda.program ? valueOf(spec.pda.program) : this.id;
    const owner = typeof program === "string" ? program : new PublicKey(program).toBase58();
    return derive(owner, ...spec.pda.seeds.map(valueOf));
  }

  private accountsOf(name: string): IdlAccount[] {
    return this.client.idl.instructions.find((instruction) => instruction.name === name)?.accounts ?? [];
  }

  private layout(name: string): Layout {
    const layout = this.client.coder.types.typeLayouts.get(name);
    if (!layout) throw new Error(`The IDL has no type called ${name}`);
    return layout;
  }

  private encode(kinds: { name: string; discriminator: number[] }[], name: string, fields: Fields): Buffer {
    const layout = this.layout(name);
    const blank = this.blanks.get(name) ?? layout.decode(Buffer.alloc(SCRATCH_BYTES));
    this.blanks.set(name, blank);
    const length = layout.encode(toAnchorFields(fields, blank), scratch.fill(0));
    const discriminator = kinds.find((kind) => kind.name === name)?.discriminator ?? [];
    return Buffer.concat([Buffer.from(discriminator), scratch.subarray(0, length)]);
  }
}
