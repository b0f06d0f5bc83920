import type { Faker } from "@faker-js/faker";
import { brokenEmail, outsider } from "../spoil.ts";
import { mostlyFirst, type Scenario } from "./scenario.ts";

type Ticket = Record<"id" | "opened_on" | "name" | "email" | "priority" | "body", string>;

const PRIORITIES = ["low", "medium", "high"];

function complaint(faker: Faker): string {
  const product = faker.commerce.productName();
  return faker.helpers.arrayElement([
    `My ${product} arrived damaged. Can you send another?`,
    `I was charged twice for the ${product}.`,
    `Where is my ${product}? Tracking has said "in transit" for ${faker.number.int({ min: 3, max: 20 })} days.`,
    `Please deliver to ${faker.location.streetAddress()}, ${faker.location.city()} instead.`,
    `How do I return the ${product}?\nIt is the wrong size.`,
    `Is the ${product} sold in ${faker.color.human()}?`,
  ]);
}

export const tickets: Scenario<Ticket> = {
  format: "jsonl",
  contract: `dataset: tickets
columns:
  id: { type: string, required: true }
  opened_on: { type: date }
  name: { type: string, pii: true }
  email: { type: string, required: true, format: email, pii: true }
  priority: { type: string, required: true, values: [high, medium, low] }
  body: { type: string, required: true, min_length: 10 }
`,

  records({ random, pools, serial, date }) {
    const body = pools.of(complaint);
    const person = pools.of((faker) => {
      const [firstName, lastName] = [faker.person.firstName(), faker.person.lastName()];
      return { name: `${firstName} ${lastName}`, email: faker.internet.exampleEmail({ firstName, lastName }) };
    });
    return (identity) => {
      const { name, email } = person();
      return {
        id: `TCK-${serial(identity)}`,
        opened_on: date(),
        name,
        email: email.toLowerCase(),
        priority: mostlyFirst(PRIORITIES, random),
        body: body(),
      };
    };
  },

  defects: [
    {
      kind: "missing_id",
      column: "id",
      description: "`id` is empty, null or absent",
      perThousand: 18,
      change: (_, { random }) => ({ id: random.pick(["", null, undefined]) }),
    },
    {
      kind: "short_body",
      column: "body",
      description: "`body` has fewer than 10 characters",
      perThousand: 20,
      change: (_, { random }) => ({ body: random.pick(["help", "refund", "?", "broken!!", "see above", "Größe 42?"]) }),
    },
    {
      kind: "bad_priority",
      column: "priority",
      description: "`priority` is not exactly high, medium or low",
      perThousand: 18,
      change: ({ priority }, { random }) => ({
        priority: outsider(priority, PRIORITIES, ["urgent", "critical", "normal", "P1"], random),
      }),
    },
    {
      kind: "bad_email",
      column: "email",
      description: "`email` is not an address",
      perThousand: 20,
      change: ({ email }, { random }) => ({ email: brokenEmail(email, random) }),
    },
    {
      kind: "malformed",
      description: "the record breaks off, so it cannot be parsed",
      perThousand: 10,
      cutShort: true,
    },
  ],

  decoys: [
    {
      kind: "ten_characters",
      column: "body",
      description: "a `body` of exactly 10 characters is long enough",
      perThousand: 10,
      change: (_, { random }) => ({ body: random.pick(["Wrong size", "App frozen", "Not mine!!", "Déjà payé?"]) }),
    },
    {
      kind: "unusual_email",
      column: "email",
      description: "an address may have a `+` tag and a subdomain",
      perThousand: 10,
      change: ({ email }) => ({ email: email.replace("@", "+shop@mail.") }),
    },
    {
      kind: "no_name",
      column: "name",
      description: "`name` may be null",
      perThousand: 20,
      change: () => ({ name: null }),
    },
  ],
};
