import type { ReactNode } from "react";
import { Scroller } from "../ui/controls.tsx";

export function Listing({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Scroller label={label} className="max-h-96 rounded-lg bg-wash p-3">
      <pre className="text-xs leading-5">{children}</pre>
    </Scroller>
  );
}
