import { config } from "zod";

// zod would otherwise probe for eval as its first schema is made, which the content security policy reports.
config({ jitless: true });
