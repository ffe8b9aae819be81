import { z } from "zod";
import { documentNameSchema, documentSaveSchema, documentSchema } from "../../../protocol/accounts/documents";
import { doneSchema } from "../../../protocol/base/done";
import { refuseApiKey } from "../../accounts/caller";
import { callerOf, type Routes } from "../api";

const params = z.object({ name: documentNameSchema });

export const documentRoutes: Routes = (api, { documents, changes }) => {
  api.get("/documents/:name", { schema: { params, response: { 200: documentSchema } } }, async (request) => ({
    text: await documents.read(callerOf(request).userId, request.params.name),
  }));

  api.put(
    "/documents/:name",
    { schema: { params, body: documentSaveSchema, response: { 200: doneSchema } } },
    async (request) => {
      const caller = callerOf(request);
      // API keys are refused because a keymap can bind an order to a keyboard key.
      refuseApiKey(caller);
      await documents.write(caller.userId, request.params.name, request.body.text, request.body.replaces);
      changes.emit({ userId: caller.userId, resource: "documents" });
      return { success: true };
    },
  );
};
