import { z } from "@hono/zod-openapi";
import type { Caller } from "../http/route.ts";
import { ANONYMOUS } from "./classroom.ts";
import { nameField } from "./schema.ts";

export const slugParams = z.object({ slug: z.string().max(100) });
export const named = z.object({ name: nameField });

/** A token's holder cannot take another name. */
export function learnerOf(c: { var: { caller: Caller } }, { name }: { name?: string }): string {
  return c.var.caller.name ?? (name || ANONYMOUS);
}
