import { MintLayout } from "@solana/spl-token";
import { SYSVAR_CLOCK_PUBKEY } from "@solana/web3.js";
import { z } from "zod";
import type { Address } from "../../protocol/solana/address";
import { addressSchema } from "../../protocol/solana/schemas";
import { type Account, rentFor } from "../chain/accounts";
import type { Chain } from "../chain/chain";
import { tokenAmount } from "../chain/record";
import { decimalsOf, readTokenAccount, type TokenAccount } from "../programs/token-layouts";
import { accountFilter, encodeAccount, type Options, optionsSchema, RpcError } from "./encoding";
import { inContext, method, type RpcMethod } from "./method";

const CLOCK = SYSVAR_CLOCK_PUBKEY.toBase58();

/** The Clock changes in every slot, so it is made when it is read. */
function accountAt(chain: Chain, address: Address): Account | undefined {
  if (address !== CLOCK) return chain.get(address);
  const data = Buffer.alloc(40);
  data.writeBigUInt64LE(BigInt(chain.slot), 0);
  data.writeBigInt64LE(BigInt(Math.floor(chain.now() / 1_000)), 32);
  return { lamports: rentFor(data.length), owner: "Sysvar1111111111111111111111111111111111111", data };
}

function keyed(chain: Chain, matches: (account: Account) => boolean, options: Options): object[] {
  return [...chain.accounts]
    .filter(([, account]) => matches(account))
    .map(([pubkey, account]) => ({ pubkey, account: encodeAccount(chain, account, options) }));
}

function tokenAccountsOf(chain: Chain, mint: Address): (TokenAccount & { address: Address })[] {
  return [...chain.accounts].flatMap(([address, account]) => {
    const token = readTokenAccount(account);
    return token?.mint === mint ? { ...token, address } : [];
  });
}

/** Accounts are read as of the newest block, whatever commitment is asked for. */
export const accountMethods: Record<string, RpcMethod> = {
  getBalance: method([addressSchema], (chain, address) => inContext(chain, Number(chain.get(address)?.lamports ?? 0n))),

  getMinimumBalanceForRentExemption: method([z.number().int().min(0)], (_, size) => Number(rentFor(size))),

  getAccountInfo: method([addressSchema, optionsSchema], (chain, address, options) =>
    inContext(chain, encodeAccount(chain, accountAt(chain, address), options)),
  ),

  getMultipleAccounts: method([z.array(addressSchema).max(100), optionsSchema], (chain, addresses, options) =>
    inContext(
      chain,
      addresses.map((address) => encodeAccount(chain, accountAt(chain, address), options)),
    ),
  ),

  getProgramAccounts: method([addressSchema, optionsSchema], (chain, program, options) => {
    const passes = accountFilter(options);
    const found = keyed(chain, (account) => account.owner === program && passes(account), options);
    return options.withContext ? inContext(chain, found) : found;
  }),

  getTokenAccountsByOwner: method(
    [addressSchema, z.object({ mint: addressSchema, programId: addressSchema }).partial(), optionsSchema],
    (chain, owner, { mint, programId }, options) => {
      const matches = (account: Account): boolean => {
        const token = readTokenAccount(account);
        return token?.owner === owner && (mint ? token.mint === mint : token.program === programId);
      };
      return inContext(chain, keyed(chain, matches, options));
    },
  ),

  getTokenAccountBalance: method([addressSchema], (chain, address) => {
    const token = readTokenAccount(chain.get(address));
    if (!token) throw new RpcError(-32602, "Invalid param: could not find account");
    return inContext(chain, tokenAmount(token.amount, decimalsOf(chain, token.mint)));
  }),

  getTokenSupply: method([addressSchema], (chain, mint) => {
    const data = chain.get(mint)?.data;
    if (!data || data.length < MintLayout.span) throw new RpcError(-32602, "Invalid param: not a Token mint");
    const { supply, decimals } = MintLayout.decode(data);
    return inContext(chain, tokenAmount(supply, decimals));
  }),

  getTokenLargestAccounts: method([addressSchema], (chain, mint) => {
    if (!chain.get(mint)) throw new RpcError(-32602, "Invalid param: could not find mint");
    const largest = tokenAccountsOf(chain, mint).sort((a, b) => Number(b.amount - a.amount));
    const decimals = decimalsOf(chain, mint);
    return inContext(
      chain,
      largest.slice(0, 20).map(({ address, amount }) => ({ address, ...tokenAmount(amount, decimals) })),
    );
  }),
};
