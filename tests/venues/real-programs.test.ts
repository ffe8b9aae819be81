import { NATIVE_MINT } from "@solana/spl-token";
import { Keypair, SYSVAR_RENT_PUBKEY, Transaction, TransactionInstruction } from "@solana/web3.js";
import { describe, expect } from "vitest";
import { associatedAccount, derive, keyOf } from "../../practice/chain/addresses";
import { readonly, signer, writable } from "../../practice/chain/message";
import { DAMM, damm, dammSdk, DBC, dbcSdk } from "../../practice/programs/meteora/sdk";
import * as cpmm from "../../practice/programs/raydium/cpmm";
import * as lab from "../../practice/programs/raydium/curve-accounts";
import { pack, tagOf } from "../../practice/programs/raydium/layouts";
import { mintData, tokenAccountData } from "../../practice/programs/token-layouts";
import {
  ASSOCIATED_TOKEN_PROGRAM,
  METAPLEX_PROGRAM,
  SYSTEM_PROGRAM,
  TOKEN_2022_PROGRAM,
  TOKEN_PROGRAM,
  WRAPPED_SOL,
} from "../../protocol/solana/programs";
import { logsHoldAllEvents } from "../../server/venues/decoding";
import { configOf, METEORA_KINDS, withRateLimiter } from "./support/meteora";
import { curveAccount } from "./support/raydium";
import { programsTest, startSvm } from "./support/real-programs";

const SOL = 10n ** 9n;
const keypair = (serial: number) => Keypair.fromSeed(Buffer.alloc(32, serial));

describe.each(Object.entries(METEORA_KINDS))("the real DBC and DAMM v2: %s", (_name, kind) => {
  programsTest("return the quoted amounts, through migration", async () => {
    const sdk = dbcSdk();
    const net = await startSvm({
      [DBC]: "dynamic_bonding_curve.so",
      [DAMM]: "cp_amm.so",
      [METAPLEX_PROGRAM]: "metaplex.so",
    });
    const client = new sdk.DynamicBondingCurveClient(net.connection, "confirmed");
    const [config, baseMint, payer] = [keypair(2), keypair(3), net.payer.publicKey];
    const mint = baseMint.publicKey.toBase58();
    const curve = configOf(kind);
    const roles = { config: config.publicKey, payer, feeClaimer: payer, leftoverReceiver: payer };
    net.send(await client.partner.createConfig({ ...curve, ...roles, quoteMint: NATIVE_MINT }), config);
    const label = { name: "Real coin", symbol: "REAL", uri: "ipfs://real" };
    const create = { ...label, ...roles, poolCreator: payer, baseMint: baseMint.publicKey };
    const launch = net.send(await client.creator.createPool(create), baseMint);
    const configAddress = config.publicKey.toBase58();
    if (kind.rateLimited) net.put(configAddress, withRateLimiter(net.ledger.get(configAddress)!));
    const { address } = await net.pool(mint);
    const created = { kind: "create", launchpad: null, mint, pool: address, supply: 10n ** 15n, decimals: 6 };
    expect(launch.events).toMatchObject([{ ...created, ...label, creator: payer.toBase58() }]);
    expect(logsHoldAllEvents(launch.logs)).toBe(false);

    const tradeOn = async (venue: string) => {
      for (const amount of [SOL / 1_000n, SOL / 3n, 7n * SOL + 1n]) {
        const { spent, feeLamports, event } = await net.expectQuotedSwap(mint, venue, "buy", amount);
        expect(spent).toBe(amount);
        const { price, progress } = await net.pool(mint);
        expect(event).toMatchObject({ fee: feeLamports, price, progress });
        await net.pass(7);
        await net.expectQuotedSwap(mint, venue, "sell", net.held(mint) / 3n);
      }
    };
    await tradeOn("dbc");
    await net.pass(600);
    const last = await net.expectQuotedSwap(mint, "dbc", "buy", 500n * SOL);
    expect(last.spent).toBeLessThan(100n * SOL);
    expect(last.event).toMatchObject({ progress: 1 });
    await expect(net.pool(mint)).rejects.toMatchObject({ code: "coin.migrating" });

    const dammConfig = sdk.DAMM_V2_MIGRATION_FEE_ADDRESS[curve.migrationFeeOption]!;
    const migrationConfig = {
      poolCreatorAuthority: sdk.deriveDbcPoolAuthority(),
      poolFees: { baseFee: { data: [...pack(10_000_000n, Buffer.alloc(24))] }, protocolFeePercent: 20 },
      collectFeeMode: curve.collectFeeMode ? 0 : 1,
      activationType: 1,
      sqrtMinPrice: dammSdk().MIN_SQRT_PRICE,
      sqrtMaxPrice: dammSdk().MAX_SQRT_PRICE,
    };
    net.put(dammConfig.toBase58(), { owner: DAMM, data: damm().encodeAccount("config", migrationConfig, 328) });
    net.fund(sdk.deriveDbcPoolAuthority().toBase58());
    const move = await client.migration.migrateToDammV2({ pool: keyOf(address), dammConfig, payer });
    const migration = net.send(move.transaction, move.firstPositionNftKeypair, move.secondPositionNftKeypair);
    expect(migration.events).toMatchObject([{ kind: "migrate", mint, pool: (await net.pool(mint)).address }]);
    expect(logsHoldAllEvents(migration.logs)).toBe(false);
    await tradeOn("damm2");
    await net.expectQuotedSwap(mint, "damm2", "sell", net.held(mint));
  });
});

describe.each([
  ["an SPL Token coin listed second", TOKEN_PROGRAM, keypair(4).publicKey.toBase58()],
  ["a Token-2022 coin listed first", TOKEN_2022_PROGRAM, "9".repeat(43)],
])("the real CPMM: %s", (_name, program, mint) => {
  programsTest("returns the quoted amounts", async () => {
    const net = await startSvm({ [cpmm.CPMM]: "raydium_cp_swap.so" });
    const opener = net.payer.publicKey.toBase58();
    const [pool, feeReceiver] = [cpmm.usualPoolOf(mint), "DNXgeM9EiiaAbaWvwjHj9fQQLAX5ZsfHyvmYUNRAdNC8"];
    const lpMint = derive(cpmm.CPMM, Buffer.from("pool_lp_mint"), pool);
    const coin = { mint, program, amount: 206_900_000_000_000n };
    const sol = { mint: WRAPPED_SOL, program: TOKEN_PROGRAM, amount: 85n * SOL };
    const sides = program === TOKEN_PROGRAM ? [sol, coin] : [coin, sol];
    const source = (side: typeof coin) => associatedAccount(opener, side.mint, side.program);

    for (const [address, account] of [...cpmm.cpmmGenesis(), ...lab.launchLabGenesis(lab.BONK_PLATFORM, 0n)]) {
      net.put(address, account);
    }
    net.put(mint, { owner: program, data: mintData(10n ** 15n, 6) });
    net.put(source(coin), { owner: program, data: tokenAccountData(program, mint, opener, coin.amount) });
    for (const address of [source(sol), feeReceiver]) {
      const data = tokenAccountData(TOKEN_PROGRAM, WRAPPED_SOL, opener, sol.amount);
      net.put(address, { owner: TOKEN_PROGRAM, data }, sol.amount);
    }
    const keys = [
      signer(opener),
      ...[cpmm.CPMM_CONFIG, cpmm.CPMM_AUTHORITY].map(readonly),
      writable(pool),
      ...sides.map((side) => readonly(side.mint)),
      ...[lpMint, ...sides.map(source), associatedAccount(opener, lpMint, TOKEN_PROGRAM)].map(writable),
      ...[...sides.map((side) => cpmm.cpmmVaultOf(pool, side.mint)), feeReceiver, cpmm.observationOf(pool)].map(
        writable,
      ),
      ...[TOKEN_PROGRAM, ...sides.map((side) => side.program), ASSOCIATED_TOKEN_PROGRAM, SYSTEM_PROGRAM].map(readonly),
      readonly(SYSVAR_RENT_PUBKEY.toBase58()),
    ].map((meta) => ({ pubkey: keyOf(meta.address), isSigner: meta.signer, isWritable: meta.writable }));
    const data = pack(tagOf("global", "initialize"), ...sides.map(({ amount }) => amount), 0n);
    net.send(new Transaction().add(new TransactionInstruction({ programId: keyOf(cpmm.CPMM), keys, data })));
    await net.pass(5);

    // No LaunchLab binary is at hand, so the curve that the coin came from is written by hand.
    net.put(lab.curveOf(mint), curveAccount(mint, { status: lab.STATUS.migrated }));

    for (const amount of [SOL / 1_000n, SOL / 3n, 40n * SOL + 1n]) {
      expect((await net.expectQuotedSwap(mint, "cpmm", "buy", amount)).spent).toBe(amount);
      await net.expectQuotedSwap(mint, "cpmm", "sell", net.held(mint) / 3n);
    }
    await net.expectQuotedSwap(mint, "cpmm", "sell", net.held(mint));
  });
});
