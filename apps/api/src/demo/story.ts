// What goes wrong in the demo, and when. It only spoils the batches: the gate and the monitors find out for themselves.

import type { ScriptedDay } from "@rowgate/datagen";
import type { ScenarioName } from "@rowgate/datagen/choices";
import type { IncidentChange } from "../incidents/schema.ts";
import type { LineageEvent } from "../lineage/openlineage.ts";
import { INVENTORY, INVOICES, ORDERS, PAYMENTS, SHIPMENTS, STRICTER_ORDERS, TICKETS } from "./contracts.ts";

export const DAYS = 90;

export interface Event extends ScriptedDay {
  /** `retried` is a first run that lacks its companion tables, and then a whole one. */
  arrival?: "late" | "never" | "retried";
  /** The dataset's contract from this day on. */
  contract?: string;
  /** What its owner does about the incidents that are then open. */
  response?: IncidentChange;
}

export interface Plot {
  contract: string;
  /** Without one, its rows are made from the contract. */
  scenario?: ScenarioName;
  /** On a weekday at the start. */
  rows: number;
  /** When it comes, in minutes after midnight. */
  due: number;
  /** The share of days that have a few bad rows. */
  dirtyDays: number;
  /** By days before today. */
  events: Record<number, Event>;
}

const SKU_RENAMED: Event = { incident: "renamed_column", column: "sku" };

/** In the order in which they come each day, which is upstream first. */
export const STORY: Plot[] = [
  {
    contract: INVENTORY,
    rows: 60,
    due: 270,
    dirtyDays: 0,
    events: {
      58: { incident: "unit_change", column: "unit_cost" },
      1: SKU_RENAMED,
      0: SKU_RENAMED,
    },
  },
  {
    contract: ORDERS,
    scenario: "orders",
    rows: 600,
    due: 300,
    dirtyDays: 0.4,
    events: {
      66: {
        incident: "double_load",
        response: { status: "resolved", note: "The export ran twice. It has a lock now." },
      },
      45: { contract: STRICTER_ORDERS },
      31: { incident: "unit_change", column: "amount" },
      17: { incident: "null_spike", column: "product" },
      0: { incident: "partial_load", dirt: 0.3 },
    },
  },
  {
    contract: PAYMENTS,
    scenario: "payments",
    rows: 450,
    due: 330,
    dirtyDays: 0.3,
    events: {
      52: { incident: "renamed_column", column: "payer" },
      31: { incident: "unit_change", column: "line_total" },
      9: { arrival: "late" },
      0: { incident: "partial_load", dirt: 2 },
    },
  },
  {
    contract: INVOICES,
    scenario: "shop",
    rows: 300,
    due: 345,
    dirtyDays: 0.25,
    events: {
      66: { incident: "double_load" },
      31: { incident: "unit_change", column: "amount" },
      12: { arrival: "retried" },
      0: { dirt: 0.3 },
    },
  },
  {
    contract: SHIPMENTS,
    rows: 60,
    due: 360,
    dirtyDays: 0,
    events: {
      40: { arrival: "late" },
      23: { incident: "null_spike", column: "city" },
      1: { arrival: "never", response: { status: "acknowledged", note: "Waiting for the warehouse's export." } },
      0: { arrival: "never" },
    },
  },
  {
    contract: TICKETS,
    scenario: "tickets",
    rows: 100,
    due: 375,
    dirtyDays: 0.2,
    events: {
      36: {
        incident: "double_load",
        response: { status: "expected", note: "The old help desk's backlog, moved over." },
      },
      6: { incident: "null_spike", column: "name" },
      0: { dirt: 0 },
    },
  },
];

const table = (name: string) => ({ namespace: "warehouse", name });

/** The shop's other jobs, as they would announce themselves through OpenLineage. */
export const JOBS: Omit<LineageEvent, "eventTime">[] = [
  {
    job: { namespace: "airflow", name: "build_revenue" },
    inputs: [table("payments"), table("invoices")],
    outputs: [table("daily_revenue")],
  },
];
