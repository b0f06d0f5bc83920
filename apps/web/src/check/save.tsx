import type { Contract } from "@rowgate/core";
import { code } from "@rowgate/core/wording";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { parseResponse } from "hono/client";
import { useRouter } from "next/navigation";
import { api, segment } from "../api/client.ts";
import { contractQuery, datasetsQuery } from "../api/queries.ts";
import { to } from "../ui/address.ts";
import { Dialog } from "../ui/dialog.tsx";
import { size } from "../ui/format.ts";
import { Failure } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";

/** The server checks the file again, against history, and keeps both it and the contract. */
export function SaveDialog({ file, contract, onClose }: { file: File; contract: Contract; onClose: () => void }) {
  const [client, router] = [useQueryClient(), useRouter()];
  const { dataset, text } = contract;
  const datasets = useQuery(datasetsQuery);
  const hasContract = datasets.data?.some(
    ({ name, contract_version }) => name === dataset && contract_version !== null,
  );
  const current = useQuery(contractQuery(hasContract ? dataset : undefined));
  const save = useMutation({
    async mutationFn() {
      const [route, param] = [api.datasets[":name"], { name: segment(dataset) }];
      await route.contract.$put({ param }, { init: { body: text }, headers: { "content-type": "application/yaml" } });
      const sent = { init: { body: file }, headers: { "content-type": "application/octet-stream" } };
      return parseResponse(route.batches.$post({ param, query: { filename: file.name } }, sent));
    },
    onSuccess: ({ id }) => router.push(to.run(id)),
    onSettled: () => client.invalidateQueries({ refetchType: "none" }),
  });
  const about = `This sends ${code(file.name)} (${size(file.size)}) to the server, which checks it and records a run of ${code(dataset)}.`;
  return (
    <Dialog title="Save as a run" about={<Message text={about} />} onClose={onClose}>
      {current.data && current.data.text !== text && (
        <p className="rounded-lg bg-held-fill/16 p-3">
          <Message
            text={`${code(dataset)} has another contract now. This one becomes its next version, and later uploads are checked against it.`}
          />
        </p>
      )}
      {save.error && <Failure error={save.error} />}
      <div className="flex justify-end gap-2">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          className="button button-primary"
          disabled={datasets.isPending || current.isLoading || save.isPending || save.isSuccess}
          onClick={() => save.mutate()}
        >
          {save.isPending ? "Sending…" : "Send and save"}
        </button>
      </div>
    </Dialog>
  );
}
