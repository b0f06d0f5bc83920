import type { Lineage } from "@rowgate/api";
import { code } from "@rowgate/core/wording";
import { X } from "lucide-react";
import { setParameters, to } from "../ui/address.ts";
import { Link } from "../ui/link.tsx";
import { Badge, MarkIcon } from "../ui/marks.tsx";
import { Few } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import type { Choice, LineageNode } from "./graph.ts";
import { markOf } from "./node.tsx";

export function Details({ lineage, choice: { node, upstream, downstream } }: { lineage: Lineage; choice: Choice }) {
  const byId = new Map(lineage.nodes.map((node) => [node.id, node]));
  const nodesOf = (ids: Set<string>) => [...ids].flatMap((id) => byId.get(id) ?? []);
  const nameOf = (end: Lineage["column_edges"][number]["to"]) =>
    code(end.node === node.id ? end.column : `${byId.get(end.node)?.name ?? end.node}.${end.column}`);
  const columns = lineage.column_edges
    .filter((edge) => edge.from.node === node.id || edge.to.node === node.id)
    .map((edge) => `${nameOf(edge.from)} → ${nameOf(edge.to)}`);
  return (
    <aside aria-label="Chosen node" className="card shrink-0 overflow-y-auto lg:w-72">
      <div className="flex flex-col items-start gap-2 p-4">
        <div className="flex w-full items-start justify-between gap-2">
          <h2 className="wrap-anywhere font-semibold text-base">{node.name}</h2>
          <button
            type="button"
            aria-label="Clear the choice"
            className="rounded-md p-1 text-muted hover:bg-wash"
            onClick={() => setParameters({ node: undefined })}
          >
            <X />
          </button>
        </div>
        <Badge mark={markOf(node)} />
        <p className="wrap-anywhere text-muted empty:hidden">{node.owner ?? node.namespace}</p>
        {node.health && (
          <div className="mt-1 flex gap-2">
            <Link href={to.dataset(node.id)} className="button">
              Dataset
            </Link>
            <Link href={to.incidents({ dataset: node.id })} className="button">
              Incidents
            </Link>
          </div>
        )}
      </div>
      <Side title="Fed by" none="Nothing is known to feed it." nodes={nodesOf(upstream)} />
      <Side title="Affects" none="Nothing is known to read it." nodes={nodesOf(downstream)} />
      {columns.length > 0 && (
        <section aria-label="Columns" className="border-t pt-3">
          <h3 className="px-4 text-muted text-xs">Columns</h3>
          <Few of={columns} step={12}>
            {(shown) => (
              <ul className="flex flex-col gap-1.5 px-4 pt-2 pb-3 text-xs">
                {shown.map((text) => (
                  <li key={text}>
                    <Message text={text} />
                  </li>
                ))}
              </ul>
            )}
          </Few>
        </section>
      )}
    </aside>
  );
}

function Side({ title, none, nodes }: { title: string; none: string; nodes: LineageNode[] }) {
  return (
    <section aria-label={title} className="border-t pt-3">
      <h3 className="px-4 text-muted text-xs">{title}</h3>
      <Few of={nodes} step={12}>
        {(shown) => (
          <div className="px-2 pt-1 pb-2">
            {shown.map((node) => (
              <button
                key={node.id}
                type="button"
                className="flex w-full items-center gap-2 rounded-md px-2 py-1 hover:bg-wash"
                onClick={() => setParameters({ node: node.id })}
              >
                <MarkIcon mark={markOf(node)} />
                <span className="truncate">{node.name}</span>
              </button>
            ))}
            {shown.length === 0 && <p className="px-2 py-1">{none}</p>}
          </div>
        )}
      </Few>
    </section>
  );
}
