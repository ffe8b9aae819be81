import { TokenInstruction, TransferFeeInstruction } from "@solana/spl-token";
import type { Address } from "../../protocol/solana/address";
import { ASSOCIATED_TOKEN_PROGRAM, SYSTEM_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { type Account, rentFor } from "../chain/accounts";
import { associatedAccount } from "../chain/addresses";
import { type Call, ProgramError } from "../chain/call";
import { type Instruction, readonly, signer, writable } from "../chain/message";
import { transferSol } from "./system";
import {
  readTokenAccount,
  type TokenAccount,
  tokenAccountData,
  withAmount,
  withheldIn,
  withWithheld,
} from "./token-layouts";

const TOKEN_ERROR = {
  insufficientFunds: 1,
  mintMismatch: 3,
  ownerMismatch: 4,
  notEmpty: 11,
  frozen: 17,
  withheldFees: 35,
};
const UNITS = { token: 4_500, createAccount: 22_000, accountExists: 5_000 };
const CREATE_IDEMPOTENT = 1;

function open(call: Call, address: Address): TokenAccount & { account: Account } {
  const account = call.get(address);
  const token = readTokenAccount(account);
  if (!account || !token) throw new ProgramError("InvalidAccountData");
  if (token.program !== call.instruction.program) throw new ProgramError("IncorrectProgramId");
  if (token.frozen) throw new ProgramError({ Custom: TOKEN_ERROR.frozen });
  return { ...token, account };
}

function openAs(call: Call, address: Address, authority: Address): ReturnType<typeof open> {
  const token = open(call, address);
  if (token.owner !== authority) throw new ProgramError({ Custom: TOKEN_ERROR.ownerMismatch });
  call.requireSigner(authority);
  return token;
}

function transfer(call: Call, from: Address, to: Address, authority: Address): void {
  const amount = call.instruction.data.readBigUInt64LE(1);
  const source = openAs(call, from, authority);
  if (open(call, to).mint !== source.mint) throw new ProgramError({ Custom: TOKEN_ERROR.mintMismatch });
  if (source.amount < amount) throw new ProgramError({ Custom: TOKEN_ERROR.insufficientFunds });
  call.setData(from, withAmount(source.account.data, source.amount - amount));
  const target = open(call, to);
  call.setData(to, withAmount(target.account.data, target.amount + amount));
  if (source.mint === WRAPPED_SOL) call.moveLamports(from, to, amount);
}

/** Anyone may move the fees that accounts withhold to their mint. Accounts of other mints are passed over. */
function harvestWithheldFees(call: Call): void {
  const { program, data, accounts } = call.instruction;
  if (program === TOKEN_PROGRAM || data[1] !== TransferFeeInstruction.HarvestWithheldTokensToMint)
    throw new ProgramError("InvalidInstructionData");
  const mint = call.address(0);
  for (const { address } of accounts.slice(1)) {
    const account = call.get(address);
    const mintData = call.get(mint)?.data;
    if (!account || !mintData || readTokenAccount(account)?.mint !== mint) continue;
    call.setData(mint, withWithheld(mintData, withheldIn(mintData) + withheldIn(account.data)));
    call.setData(address, withWithheld(account.data, 0n));
  }
}

const handlers: Partial<Record<number, (call: Call) => void>> = {
  [TokenInstruction.Transfer]: (call) => transfer(call, call.address(0), call.address(1), call.address(2)),
  [TokenInstruction.TransferChecked]: (call) => transfer(call, call.address(0), call.address(2), call.address(3)),
  [TokenInstruction.CloseAccount]: (call) => {
    const { mint, amount, account } = openAs(call, call.address(0), call.address(2));
    if (amount > 0n && mint !== WRAPPED_SOL) throw new ProgramError({ Custom: TOKEN_ERROR.notEmpty });
    if (withheldIn(account.data) > 0n) throw new ProgramError({ Custom: TOKEN_ERROR.withheldFees });
    call.moveLamports(call.address(0), call.address(1), account.lamports);
  },
  [TokenInstruction.TransferFeeExtension]: harvestWithheldFees,
  [TokenInstruction.SyncNative]: (call) => {
    const { data, lamports } = open(call, call.address(0)).account;
    call.setData(call.address(0), withAmount(data, lamports - rentFor(data.length)));
  },
};

/** Serves both SPL Token and Token-2022, which agree on these instructions. */
export function tokenProgram(call: Call): void {
  const handler = handlers[call.instruction.data.readUInt8()];
  if (!handler) throw new ProgramError("InvalidInstructionData");
  call.run.consume(UNITS.token);
  handler(call);
}

export function associatedTokenProgram(call: Call): void {
  const address = call.address(1);
  const owner = call.address(2);
  const mint = call.address(3);
  const program = call.address(5);
  if (address !== associatedAccount(owner, mint, program)) throw new ProgramError("InvalidSeeds");
  if (readTokenAccount(call.get(address))) {
    if (call.instruction.data[0] !== CREATE_IDEMPOTENT) throw new ProgramError("IllegalOwner");
    call.run.consume(UNITS.accountExists);
    return;
  }
  if (call.get(mint)?.owner !== program) throw new ProgramError("IncorrectProgramId");
  call.run.consume(UNITS.createAccount);
  call.requireSigner(call.address(0));
  call.create(call.address(0), address, program, tokenAccountData(program, mint, owner));
}

export function transferTokens(
  program: Address,
  from: Address,
  to: Address,
  authority: Address,
  amount: bigint,
): Instruction {
  const data = Buffer.alloc(9, TokenInstruction.Transfer);
  data.writeBigUInt64LE(amount, 1);
  return { program, accounts: [writable(from), writable(to), { ...readonly(authority), signer: true }], data };
}

export function ensureTokenAccount(payer: Address, owner: Address, mint: Address, program: Address): Instruction {
  const account = associatedAccount(owner, mint, program);
  return {
    program: ASSOCIATED_TOKEN_PROGRAM,
    accounts: [signer(payer), writable(account), ...[owner, mint, SYSTEM_PROGRAM, program].map(readonly)],
    data: Buffer.of(CREATE_IDEMPOTENT),
  };
}

/** Wraps SOL for a swap that trades in tokens only, and unwraps whatever is there afterwards. */
export function withWrappedSol(owner: Address, amount: bigint, swap: Instruction[]): Instruction[] {
  const account = associatedAccount(owner, WRAPPED_SOL, TOKEN_PROGRAM);
  const sync = { program: TOKEN_PROGRAM, accounts: [writable(account)], data: Buffer.of(TokenInstruction.SyncNative) };
  const close = {
    program: TOKEN_PROGRAM,
    accounts: [writable(account), writable(owner), signer(owner)],
    data: Buffer.of(TokenInstruction.CloseAccount),
  };
  const wrap = amount > 0n ? [transferSol(owner, account, amount), sync] : [];
  return [ensureTokenAccount(owner, owner, WRAPPED_SOL, TOKEN_PROGRAM), ...wrap, ...swap, close];
}
