// Makes a test process quicker, and changes no result. Every test file starts with this.
import { syncBuiltinESMExports } from "node:module";
import v8 from "node:v8";
import { PublicKey } from "@solana/web3.js";
import { obtain } from "../../protocol/base/obtain";

// The server tells V8 to collect garbage early and often, for short pauses and a small heap. Tests need neither.
v8.setFlagsFromString = () => {};
syncBuiltinESMExports();

// Tests launch the same coins again and again, and the SDKs take half a millisecond for each of their addresses.
const find = PublicKey.findProgramAddressSync;
if (find.name !== "findOnce") {
  const found = new Map<string, [PublicKey, number]>();
  PublicKey.findProgramAddressSync = function findOnce(seeds, program) {
    const name = [...seeds, program.toBuffer()].map((bytes) => Buffer.from(bytes).toString("hex")).join();
    return [...obtain(found, name, () => find.call(PublicKey, seeds, program))];
  };
}
