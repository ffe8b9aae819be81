import { config } from "zod/v4/core";

// zod would otherwise probe for eval as its first schema is made, which the content security policy reports.
config({ jitless: true });
