const script = process.argv[1] ?? "";
/** An installed copy is started through a link called `mintwire`, or on Windows from node_modules. */
const isCheckout = /mintwire\.js$/.test(script) && !script.includes("node_modules");
const installed = process.env.npm_command === "exec" ? "npx mintwire" : "mintwire";

/** What to type in place of "mintwire" on this machine. It holds no path, so anyone may be told it. */
export const PUBLIC_COMMAND = isCheckout ? "npm start --" : installed;

/** The same for the operator's own terminal, whose folder may not be the checkout. */
export const COMMAND =
  isCheckout && process.env.npm_lifecycle_event !== "start"
    ? `node ${script.includes(" ") ? `"${script}"` : script}`
    : PUBLIC_COMMAND;
