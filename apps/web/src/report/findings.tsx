import type { Incident } from "@rowgate/api";
import { Badge, SIGNALS } from "../ui/marks.tsx";
import { Few } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";

export function Findings({ findings }: Pick<Incident, "findings">) {
  return (
    <Few of={findings} step={5}>
      {(shown) => (
        <ul>
          {shown.map(({ signal, message }) => (
            <li key={message} className="flex items-start gap-x-3 gap-y-1 border-t px-4 py-2.5 max-sm:flex-col">
              <span className="-my-px flex w-25 shrink-0">
                <Badge mark={SIGNALS[signal]} />
              </span>
              <Message text={message} />
            </li>
          ))}
        </ul>
      )}
    </Few>
  );
}
