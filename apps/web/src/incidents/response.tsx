import type { Incident } from "@rowgate/api";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { parseResponse } from "hono/client";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useMayWrite } from "../api/role.ts";
import { INCIDENT_STATUSES } from "../ui/marks.tsx";
import { Card } from "../ui/screen.tsx";
import { Failure } from "../ui/states.tsx";

interface Action {
  label: string;
  to: Exclude<Incident["status"], "open">;
  from: Incident["status"][];
  effect: string;
}

const ACTIONS: Action[] = [
  { label: "Acknowledge", to: "acknowledged", from: ["open"], effect: "Someone is on it. It stays open." },
  { label: "Resolve", to: "resolved", from: ["open", "acknowledged"], effect: "It was a fault, and it is over." },
  {
    label: "Mark as expected",
    to: "expected",
    from: ["open", "acknowledged", "resolved"],
    effect: "No fault: the baseline learns it.",
  },
  { label: "Not expected", to: "resolved", from: ["expected"], effect: "The baseline forgets it again." },
];

export function Response({ incident: { id, status, note, changed_by } }: { incident: Incident }) {
  const client = useQueryClient();
  const mayWrite = useMayWrite();
  const [typed, setTyped] = useState("");
  const change = useMutation({
    mutationFn: (status: Action["to"]) =>
      parseResponse(
        api.incidents[":id"].$patch({ param: { id: String(id) }, json: { status, note: typed.trim() || undefined } }),
      ),
    onSuccess() {
      setTyped("");
      return client.invalidateQueries();
    },
  });
  return (
    <Card title="Respond" about={changed_by && `${INCIDENT_STATUSES[status].label} by ${changed_by}`}>
      <div className="flex flex-col gap-2.5 px-4 pb-4">
        {note && (
          <blockquote className="wrap-anywhere whitespace-pre-wrap border-edge border-l-2 pl-3">{note}</blockquote>
        )}
        {mayWrite ? (
          <>
            <textarea
              aria-label="Note"
              placeholder="A note to keep with it (optional)"
              maxLength={2000}
              className="field h-16 py-1.5"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            {ACTIONS.filter(({ from }) => from.includes(status)).map(({ label, to, effect }) => (
              <div key={label} className="flex items-center gap-3">
                <button
                  type="button"
                  className="button w-34"
                  disabled={change.isPending}
                  onClick={() => change.mutate(to)}
                >
                  {label}
                </button>
                <p className="text-muted text-xs">{effect}</p>
              </div>
            ))}
          </>
        ) : (
          <p className="text-muted">This needs the token of a writer or an admin.</p>
        )}
        {change.error && <Failure error={change.error} />}
      </div>
    </Card>
  );
}
