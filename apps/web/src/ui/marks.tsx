// Every status has a word and a shape of its own, so that nothing is told by colour alone.

import type { Dataset, Incident, RunStatus } from "@rowgate/api";
import clsx from "clsx";
import {
  Activity,
  BellRing,
  ChartColumn,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleSlash,
  Clock,
  Columns3,
  Eye,
  type LucideIcon,
  OctagonX,
  SquareDashed,
  ThumbsUp,
  TriangleAlert,
} from "lucide-react";

export const TONES = {
  good: { text: "text-good", wash: "bg-good-fill/12", fill: "var(--color-good-fill)" },
  note: { text: "text-note", wash: "bg-note-fill/12", fill: "var(--color-note-fill)" },
  held: { text: "text-held", wash: "bg-held-fill/16", fill: "var(--color-held-fill)" },
  odd: { text: "text-odd", wash: "bg-odd-fill/12", fill: "var(--color-odd-fill)" },
  bad: { text: "text-bad", wash: "bg-bad-fill/12", fill: "var(--color-bad-fill)" },
  none: { text: "text-muted", wash: "bg-wash", fill: "var(--color-edge)" },
};

export interface Mark {
  label: string;
  Icon: LucideIcon;
  tone: keyof typeof TONES;
}

export const STATUSES = {
  passed: { label: "Passed", Icon: CircleCheck, tone: "good" },
  warned: { label: "Warned", Icon: TriangleAlert, tone: "note" },
  quarantined: { label: "Quarantined", Icon: CircleDot, tone: "held" },
  blocked: { label: "Blocked", Icon: OctagonX, tone: "bad" },
  failed: { label: "Could not run", Icon: CircleSlash, tone: "bad" },
} satisfies Record<RunStatus, Mark>;

export const HEALTH = {
  failing: { ...STATUSES.blocked, label: "Failing" },
  incident: { label: "Incident", Icon: BellRing, tone: "odd" },
  degraded: { ...STATUSES.quarantined, label: "Degraded" },
  healthy: { ...STATUSES.passed, label: "Healthy" },
  unknown: { label: "No runs", Icon: CircleDashed, tone: "none" },
} satisfies Record<Dataset["health"], Mark>;

export const INCIDENT_STATUSES = {
  open: { ...HEALTH.incident, label: "Open" },
  acknowledged: { label: "Acknowledged", Icon: Eye, tone: "note" },
  resolved: { ...STATUSES.passed, label: "Resolved" },
  expected: { label: "Expected", Icon: ThumbsUp, tone: "none" },
} satisfies Record<Incident["status"], Mark>;

export const SIGNALS = {
  freshness: { label: "Freshness", Icon: Clock, tone: "odd" },
  volume: { label: "Volume", Icon: Activity, tone: "odd" },
  schema: { label: "Schema", Icon: Columns3, tone: "odd" },
  null_rate: { label: "Null rate", Icon: SquareDashed, tone: "odd" },
  distribution: { label: "Distribution", Icon: ChartColumn, tone: "odd" },
} satisfies Record<Incident["signal"], Mark>;

export function keysOf<Key extends string>(marks: Record<Key, unknown>): Key[] {
  return Object.keys(marks).filter((key): key is Key => key in marks);
}

export function Badge({ mark: { label, Icon, tone } }: { mark: Mark }) {
  const { text, wash } = TONES[tone];
  return (
    <span
      className={clsx(
        "inline-flex h-5.5 items-center gap-1 whitespace-nowrap rounded-md px-1.5 align-middle font-medium text-xs",
        text,
        wash,
      )}
    >
      <Icon className="size-3.5" />
      {label}
    </span>
  );
}

export function MarkIcon({ mark: { label, Icon, tone }, className }: { mark: Mark; className?: string }) {
  return <Icon role="img" aria-label={label} className={clsx(TONES[tone].text, className)} />;
}

/** The icon on a tile of its colour. The word must stand beside it. */
export function MarkTile({ mark: { Icon, tone } }: { mark: Mark }) {
  return (
    <span className={clsx("grid size-8 shrink-0 place-items-center rounded-lg", TONES[tone].text, TONES[tone].wash)}>
      <Icon />
    </span>
  );
}

export function optionsOf(marks: Record<string, Mark>): [value: string, label: string][] {
  return Object.entries(marks).map(([value, { label }]) => [value, label]);
}
