import { messageOf } from "../../protocol/base/errors";
import type { Check } from "./service-checks";

/** One line of the doctor's report. */
export interface Finding {
  verdict: "ok" | "off" | "MEND";
  name: string;
  text: string;
}

export async function examine([name, check]: Check): Promise<Finding> {
  try {
    return { verdict: "ok", name, text: await check() };
  } catch (error) {
    return { verdict: "MEND", name, text: messageOf(error) };
  }
}
