import { expectAccessible } from "./support/accessibility";
import { test } from "./support/billed-server";
import { expect, press, signIn } from "./support/fixtures";
import { scan } from "./support/qr";

test("a customer from before billing enters, pays for a plan on chain, and keeps the receipt", async ({
  page,
  billed,
  host,
}) => {
  await page.goto(`${billed.url}/dashboard/twitter-feed`);
  await expect(page.getByRole("contentinfo")).toContainText("Main");
  await expect(page.getByText("You have no plan.")).toBeVisible();
  await page.getByRole("link", { name: "See plans" }).click();
  await expect(page.getByRole("heading", { name: "Select a plan to access premium features" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Continue to Checkout" })).toBeDisabled();
  await expect(page.getByRole("main")).toContainText(/Save 20%.*Save 34%.*1% platform fee, with 80% cashback/);
  await page.getByRole("radio", { name: /^Monthly/ }).focus();
  await press(page, "ArrowRight", "ArrowRight");
  await expectAccessible(page);
  await press(page, "Tab", "Enter");

  await expect(page).toHaveURL(/\/checkout\?plan=annual&invoice=/);
  const link = await scan(page.getByRole("img", { name: "Solana Pay QR code" }));
  expect(link).toMatch(new RegExp(`^solana:${billed.treasury}\\?amount=4&reference=\\w{32,44}&`));
  await expect(page.getByRole("link", { name: "Open in a wallet app" })).toHaveAttribute("href", link!);
  const pay = page.getByRole("button", { name: "Pay 4 SOL" });
  await pay.click();
  await expect(page.getByRole("alert")).toContainText("Main has nothing to send");
  await expectAccessible(page);

  await billed.rpc("requestAirdrop", billed.walletAddress, 5e9);
  await pay.click();
  await expect(page.getByRole("heading", { name: "Confirming your payment" })).toBeVisible();
  // Only a final payment counts, which takes 32 slots.
  await expect.poll(async () => (await billed.rpc("getBalance", billed.treasury)).value).toBe(4e9);
  await host.call("passSlots", 32);
  await expect(page.getByRole("heading", { name: "Payment received" })).toBeVisible();
  expect((await billed.rpc("getBalance", billed.treasury)).value).toBe(4e9);

  await page.reload();
  await page.getByRole("link", { name: "Open the terminal" }).click();
  await expect(page.getByRole("contentinfo")).toContainText("Main");
  await expect(page.getByText("Buying needs a current plan.")).toBeHidden();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Payment received" })).toBeVisible();
  await page.goForward();
  await expect(page.getByRole("contentinfo")).toContainText("Main");
  await press(page, "g", "s");
  const section = page.getByRole("group", { name: "Your Plan" });
  await expect(section).toContainText(/Active.*Annual.*Runs until.*4 SOL/);
  await expect(section.getByRole("link", { name: "Join the VIP community" })).toHaveAttribute("href", /example\/vip$/);
});

test("the plan pages while loading, on an error, once expired, and with billing off", async ({ page, mintwire }) => {
  await signIn(page, mintwire.url);
  let answer = () => {};
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.clock.install();
  await page.route("**/api/plans", (route) => answered.then(() => route.abort()));
  await page.route(/\/api\/auth\/refresh/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      json: { user: { ...(await response.json()).user, subscriptionStatus: "expired" } },
    });
  });
  await page.goto(`${mintwire.url}/plans`);
  await expect(page.getByRole("heading", { name: "Your subscription expired" })).toBeVisible();
  await expect(page.getByText("Loading plans...")).toBeVisible();
  answer();
  await expect(async () => {
    await page.clock.fastForward(4_000);
    await expect(page.getByRole("alert")).toContainText("Error loading plans", { timeout: 200 });
  }).toPass({ intervals: [0] });
  await page.unrouteAll();

  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("Billing is off on this server")).toBeVisible();
  await page.getByText("Quarterly").click();
  await page.getByRole("button", { name: "Continue to Checkout" }).click();
  await expect(page.getByRole("main")).toContainText(/1\.2 SOL.*Nothing to pay/);
  await page.goto(`${mintwire.url}/checkout?plan=weekly`);
  await expect(page.getByRole("heading", { name: "No such plan" })).toBeVisible();
});
