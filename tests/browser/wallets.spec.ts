import type { Page } from "@playwright/test";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, expect, pane, press, signIn, test } from "./support/fixtures";
import { loseNextReply } from "./support/hold-requests";
import { scan } from "./support/qr";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const dialog = (page: Page, name: string) => page.getByRole("dialog", { name });
const card = (page: Page, name: string) => pane(page, "Wallets").getByRole("row").filter({ hasText: name });
const serverFault = { status: 500, json: { error: "The disk is full.", code: "server.fault" } };

test("by keyboard: create a wallet, fund it, make it primary, export, withdraw, delete and restore it", async ({
  terminal: page,
}) => {
  test.slow();
  const traffic: string[] = [];
  page.on("request", (request) => traffic.push(request.postData() ?? ""));
  await press(page, "g", "w");
  await expect(card(page, "Wallet 1")).toContainText(/Primary.*10\.0000 SOL.*Created: /);

  await press(page, "w", "n");
  const create = dialog(page, "Create New Wallet");
  const save = create.getByRole("button", { name: "I've Saved the Private Key" });
  await expect(create.getByLabel("Wallet Name")).toBeFocused();
  await page.keyboard.type(" big sells ");
  await expect(save).toBeDisabled();
  await press(page, "Tab", "Tab", "Tab", "Enter");
  await expect(create.getByRole("button", { name: "Copied" })).toBeVisible();
  const key = await page.evaluate(() => navigator.clipboard.readText());
  const address = Keypair.fromSecretKey(bs58.decode(key)).publicKey.toBase58();
  await expect(create.getByLabel("Public Key (Address)")).toHaveValue(address);
  await expectAccessible(page);

  await page.route("**/api/wallets", (route) => route.fulfill(serverFault), { times: 1 });
  await press(page, "Tab", "Tab", "Enter");
  await expect(page.getByText("An error occurred while creating the wallet. Please try again.")).toBeVisible();
  await expect(create.getByLabel("Private Key")).toHaveValue(key);
  await press(page, "Enter");
  await expect(page.getByText("Your new wallet has been created successfully.")).toBeVisible();
  await expect(card(page, "big sells")).toContainText(address);

  await press(page, "End", "Enter", "w", "m");
  await expect(cursorRow(page, "Wallets")).toContainText(/big sellsPrimary10\.0000 SOL/);
  await press(page, "w", "r");
  await expect(page.getByLabel("Wallet Name")).toBeFocused();
  await page.keyboard.type("Sniper\n");
  await expect(page.getByRole("contentinfo")).toContainText("Sniper");

  await press(page, "w", "d");
  expect(await scan(dialog(page, "Deposit to Sniper").getByRole("img", { name: /QR code/ }))).toBe(address);
  await press(page, "Escape", "w", "e");
  await dialog(page, "Export Private Key").getByRole("button", { name: "Show Private Key" }).press("Enter");
  await expect(page.getByRole("textbox", { name: "Private Key" })).toHaveValue(key);
  expect(traffic.join()).not.toContain(key);

  await press(page, "Escape", "w", "o");
  await expect(page.getByLabel("Recipient address")).toBeFocused();
  const recipient = Keypair.generate().publicKey.toBase58();
  await page.keyboard.insertText(` solana:${recipient} `);
  await page.getByLabel("Amount in SOL").fill("1,000");
  await press(page, "Enter");
  await expect(page.getByText("1,000 could mean 1000 or 1.")).toBeVisible();
  await page.getByLabel("Amount in SOL").fill("0,5 SOL");
  await press(page, "Enter");
  const review = dialog(page, "Confirm Withdrawal");
  await expect(review).toContainText(
    `To${recipient}Amount0.5 SOLNetwork fee0.000005 SOLLeft in the wallet9.499995 SOL`,
  );
  await expect(review.getByRole("button", { name: "Back" })).toBeFocused();
  await expectAccessible(page);
  await loseNextReply(page, "**/api/wallets/*/withdrawals");
  await press(page, "Tab", "Enter");
  await expect(review).toContainText("No reply came");
  await press(page, "Enter");
  await expect(page.getByText("Withdrawal confirmed")).toBeVisible();
  await expect(card(page, "Sniper")).toContainText(/9\.5000 SOL.*Last withdrawal: 0\.5 SOL to .*Sent/);
  await expectAccessible(page);

  await press(page, "w", "x");
  const deletion = dialog(page, "Confirm Delete");
  await deletion.getByRole("button", { name: "Delete Wallet" }).press("Enter");
  await expect(deletion).toContainText("Sniper still holds 9.499995 SOL.");
  await expect(deletion.getByRole("button", { name: "Cancel" })).toBeFocused();
  await press(page, "Tab", "Enter");
  await expect(page.getByText("The wallet has been removed from your account.")).toBeVisible();
  await expect(card(page, "Wallet 1")).toContainText(/Wallet 1Primary/);

  await press(page, "w", "u");
  await page.getByRole("button", { name: "Restore Sniper" }).press("Enter");
  await expect(card(page, "Sniper")).toContainText("9.5000 SOL");
});

test("loading, error and empty states lead to an import, which takes a key in any usual form", async ({
  page,
  mintwire,
}) => {
  await signIn(page, mintwire.url);
  let answer = () => {};
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.clock.install();
  await page.route("**/api/wallets", (route) => answered.then(() => route.fulfill(serverFault)));
  await page.goto(`${mintwire.url}/dashboard/wallets`);
  const wallets = pane(page, "Wallets");
  await expect(wallets).toContainText("Loading wallets...");
  answer();
  await expect(async () => {
    await page.clock.fastForward(4_000);
    await expect(wallets.getByRole("alert")).toContainText("Error fetching walletsFailed to fetch wallets", {
      timeout: 200,
    });
  }).toPass({ intervals: [0] });

  await page.unroute("**/api/wallets");
  await page.route("**/api/wallets", (route) => route.fulfill({ json: [] }));
  await page.goto(`${mintwire.url}/dashboard/twitter-feed`);
  const prompt = dialog(page, "No Trading Wallet Detected");
  await expect(prompt.getByRole("button", { name: "Start on paper" })).toBeFocused();
  await press(page, "Shift+Tab");
  await expect(prompt.getByRole("button", { name: "Manage Wallets" })).toBeFocused();
  await press(page, "Enter");
  await expect(page).toHaveURL(/\/dashboard\/wallets$/);
  await expect(wallets).toContainText("No wallets found");
  await expectAccessible(page);
  await page.unroute("**/api/wallets");

  await wallets.getByRole("button", { name: "Import Wallet" }).click();
  const form = dialog(page, "Import Wallet");
  const { secretKey, publicKey } = Keypair.generate();
  await form.getByLabel("Wallet Name").fill("<img src=x>");
  await expect(form.getByRole("button", { name: "Import Wallet" })).toBeDisabled();
  await form.getByLabel("Private Key").fill(publicKey.toBase58());
  await press(page, "Enter");
  await expect(page.getByText("The private key you entered is not valid.")).toBeVisible();
  await expect(form).toContainText("probably a wallet's address");
  for (const text of [bs58.encode(secretKey), `${bs58.encode(secretKey)}\n`, JSON.stringify([...secretKey])]) {
    await form.getByLabel("Private Key").fill(text);
    await expect(form).toContainText(`Address: ${publicKey.toBase58()}`);
  }
  await press(page, "Enter");
  await card(page, "<img src=x>").getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete Wallet" }).click();
  await expect(wallets.getByRole("row")).toHaveCount(2);
});
