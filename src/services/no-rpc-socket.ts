// Takes the place of rpc-websockets in the browser app. web3.js imports it for connections, which the browser never
// makes, and its licence (LGPL) would bind the whole bundle.

export function CommonClient(): never {
  throw new Error("The browser does not connect to a Solana node.");
}

export { CommonClient as WebSocket };
