import { sleep, systemClock } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import { toast } from "../../ui/toasts/toast";
import { holdKeys } from "../held-keys";

/** Long enough to see the message, for someone who pasted and reached for the buy key. */
const AFTER_FAILURE_MS = 800;

/**
 * Goes to whatever was pasted. Meanwhile no key is a command: it would be meant for the pasted coin, and act on the one
 * that the cursor is still on.
 */
export async function followPaste(text: string): Promise<void> {
  const hold = holdKeys();
  try {
    const { lookUp, goTo } = await import("./go-to");
    const found = await lookUp(text);
    // Escape, a click or another paste has given up on this one.
    if (hold.isOn()) goTo(found);
  } catch (error) {
    if (!hold.isOn()) return;
    toast.error("Nothing to go to", { id: "paste", description: messageOf(error) });
    await sleep(systemClock, AFTER_FAILURE_MS);
  }
  hold.release();
}
