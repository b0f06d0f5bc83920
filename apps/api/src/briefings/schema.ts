import { z } from "@hono/zod-openapi";

const bullet = (question: string) => z.string().describe(`${question} Names stand between backticks.`);

export const briefingSchema = z
  .object({
    run: z.string(),
    happened: bullet("What happened."),
    changed: bullet("What changed."),
    to_do: bullet("What to do."),
    model: z.string().nullable().describe("The model that wrote the bullets. The built-in briefing has none."),
    note: z.string().nullable().describe("To show beside them: that a model wrote them, or why it did not."),
  })
  .openapi("Briefing");

export type Briefing = z.infer<typeof briefingSchema>;
export type Bullets = Pick<Briefing, "happened" | "changed" | "to_do">;
