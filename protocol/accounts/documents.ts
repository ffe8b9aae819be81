import { z } from "zod";

/** Things that the terminal keeps for a user, and that the server stores without reading. */
export const documentNameSchema = z.enum(["layouts", "keymap", "watchlist"]);
export type DocumentName = z.infer<typeof documentNameSchema>;

/** The text is null until something has been saved. */
export const documentSchema = z.object({ text: z.string().max(200_000).nullable() });

/** With `replaces`, it is stored only if that is the stored text, so that no change from elsewhere is lost. */
export const documentSaveSchema = documentSchema.extend({ replaces: documentSchema.shape.text.optional() });
