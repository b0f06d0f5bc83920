import { parseResponse } from "hono/client";
import { Masking } from "../access/masking.ts";
import { describeFailures, sendOutbox } from "../alerts/outbox.ts";
import type { Server } from "../client/place.ts";
import { clientOf } from "../client/remote.ts";
import { withoutPasswords } from "../datasets/passwords.ts";
import { bodyFrom } from "../http/download.ts";
import { queueEvent } from "../lineage/emit.ts";
import { lineageEndpoint } from "../lineage/endpoint.ts";
import { QuarantineFile } from "../quarantine/file.ts";
import { iso } from "../time.ts";
import type { Environment } from "../workspace/folder.ts";
import { openWorkspace } from "../workspace/workspace.ts";
import type { Store } from "./store.ts";

/** The server sends its own alerts. Only OpenLineage events, whose address is set here, go from this side. */
export function sharedStore(server: Server, environment: Environment, { readOnly }: { readOnly: boolean }): Store {
  const { api } = clientOf(server);
  const workspace = !readOnly && lineageEndpoint(environment) ? openWorkspace(environment) : undefined;
  return {
    async read({ dataset, at, ...batch }) {
      const request = { param: { name: encodeURIComponent(dataset) }, query: { ...batch, at: iso(at) } };
      return (await parseResponse(api.datasets[":name"].history.$get(request))).items;
    },
    async record(submission) {
      const { outcome, contract, fingerprint, target, quarantine } = submission;
      const json = { ...outcome, contract: contract && withoutPasswords(contract.text), fingerprint, target };
      const run = await parseResponse(api.runs.$post({ json }));
      if (quarantine && outcome.status !== "failed" && !run.files.quarantine) {
        const masked = await QuarantineFile.open(quarantine, new Masking(outcome, []));
        const init = { body: bodyFrom(masked.content()), duplex: "half" } as const;
        await api.runs[":id"]["quarantine.csv"].$put({ param: { id: outcome.id } }, { init });
      }
      if (workspace) queueEvent(workspace, submission, Date.now());
    },
    deliver: async () => (workspace ? describeFailures(await sendOutbox(workspace)) : []),
    close: () => workspace?.close(),
  };
}
