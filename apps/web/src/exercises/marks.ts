import type { ExerciseSummary } from "@rowgate/api/exercises";
import { CircleDashed, CircleDot, CircleX, Code, Database, FileText, Workflow } from "lucide-react";
import { type Mark, STATUSES } from "../ui/marks.tsx";

export const STANDINGS = {
  new: { label: "Not begun", Icon: CircleDashed, tone: "none" },
  tried: { label: "In progress", Icon: CircleDot, tone: "held" },
  passed: STATUSES.passed,
} satisfies Record<ExerciseSummary["status"], Mark>;

export const KINDS = {
  contract: { label: "Contract", Icon: FileText, tone: "none" },
  code: { label: "Code", Icon: Code, tone: "none" },
  sql: { label: "SQL", Icon: Database, tone: "none" },
  pipeline: { label: "Pipeline", Icon: Workflow, tone: "none" },
} satisfies Record<ExerciseSummary["kind"], Mark>;

export const NOT_YET: Mark = { label: "Not yet", Icon: CircleX, tone: "bad" };
