import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { BROWSER_FLAGS, findBrowser } from "../scripts/find-browser.js";
import { tempFolder } from "../tests/support/temp-folder";

/** The terminal chooses its layout by the window's size. The larger is 2560×1440, less a browser's bars. */
export const WINDOWS = { laptop: { width: 1600, height: 900 }, "1440p": { width: 2560, height: 1300 } };
export type WindowSize = { width: number; height: number };

const KEY_CODES: Record<string, number> = { Enter: 13, Escape: 27 };
const CONTROL = 2;

/** One tab over the raw DevTools protocol. Playwright reports every socket frame, which distorts what is timed here. */
async function attach(address: string, size: WindowSize) {
  const socket = new WebSocket(address);
  const events = new EventEmitter();
  let lastId = 0;
  socket.on("message", (frame) => {
    const message = JSON.parse(String(frame));
    events.emit(message.method ?? `reply ${message.id}`, message.params ?? message);
  });
  await once(socket, "open");

  async function send(method: string, params: object = {}) {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const [{ result, error }] = await once(events, `reply ${lastId}`, { signal: AbortSignal.timeout(60_000) });
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** Takes text, which no compiler rewrites. */
  async function evaluate<Value>(expression: string): Promise<Value> {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  async function until(expression: string) {
    const deadline = Date.now() + 60_000;
    while (!(await evaluate(`Boolean(${expression})`).catch(() => false))) {
      if (Date.now() > deadline) throw new Error(`The page never showed ${expression}`);
      await sleep(100);
    }
  }

  /** A character, "Enter", "Escape" or "Control+" and a letter. */
  async function press(stroke: string) {
    const key = stroke.replace("Control+", "");
    const code = /^[a-z]$/.test(key) ? `Key${key.toUpperCase()}` : undefined;
    const windowsVirtualKeyCode = KEY_CODES[key] ?? (code && key.toUpperCase().charCodeAt(0));
    const event = { key, code, windowsVirtualKeyCode, modifiers: key === stroke ? 0 : CONTROL };
    const text = stroke === "Enter" ? "\r" : stroke.length === 1 ? stroke : undefined;
    await send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
    await send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
  }

  await send("Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor: 1, mobile: false });
  await send("Emulation.setFocusEmulationEnabled", { enabled: true });
  const goTo = (url: string) => send("Page.navigate", { url });
  return { send, events, evaluate, until, press, goTo, detach: () => socket.terminate() };
}

export type Page = Awaited<ReturnType<typeof attach>>;

/** A headless Chromium with one blank tab. It can reach only this machine. */
export async function openBrowser(size: WindowSize = WINDOWS.laptop) {
  const path = findBrowser();
  if (!path) throw new Error("No Chromium was found. Install one, or set CHROME_PATH.");
  const profile = tempFolder();
  const flags = [
    "--headless",
    "--no-sandbox",
    "--mute-audio",
    "--remote-debugging-port=0",
    `--user-data-dir=${profile.path}`,
  ];
  const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  const child = spawn(path, [...BROWSER_FLAGS, ...flags, loopbackOnly, "about:blank"]);
  const closed = once(child, "close");
  const host = await new Promise<string>((resolve, reject) => {
    let output = "";
    child.stderr.on("data", (chunk) => {
      const found = /DevTools listening on ws:\/\/([^/]+)\//.exec((output += chunk));
      if (found) resolve(found[1]!);
    });
    void closed.then(() => reject(new Error(`Chromium ended early:\n${output}`)));
  });
  process.once("exit", () => child.kill());
  const tab = await (await fetch(`http://${host}/json/new?about:blank`, { method: "PUT" })).json();
  const page = await attach(tab.webSocketDebuggerUrl, size);
  return {
    page,
    async close() {
      // A signal would stop at a launcher script. The browser may be gone before it replies.
      page.send("Browser.close").catch(() => undefined);
      await closed;
      page.detach();
      profile.remove();
    },
  };
}

export const rowsOf = (pane: string) => `document.querySelectorAll('[data-pane="${pane}"] [role="row"][data-id]')`;

/** Follows an owner link, or the login page of practice mode, and waits until the terminal has the user's settings. */
export async function enterTerminal(page: Page, loginUrl: string) {
  await page.goTo(loginUrl);
  if (!loginUrl.includes("owner=")) {
    await page.until(`document.activeElement.textContent.includes("Enter practice")`);
    await page.press("Enter");
  }
  await page.until(`document.body.textContent.includes("buy 0.1")`);
}
