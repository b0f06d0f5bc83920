import type { Dataset } from "@rowgate/api";
import { to } from "../ui/address.ts";
import { Link } from "../ui/link.tsx";
import { Badge, SIGNALS } from "../ui/marks.tsx";

/** A link for each signal of a dataset's that has an open incident. */
export function OpenSignals({ dataset: { name, open_incidents } }: { dataset: Dataset }) {
  return [...new Set(open_incidents)].map((signal) => (
    <Link key={signal} href={to.incidents({ dataset: name, signal, status: "unresolved" })}>
      <Badge mark={SIGNALS[signal]} />
    </Link>
  ));
}
