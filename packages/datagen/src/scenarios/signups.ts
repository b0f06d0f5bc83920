import { mostlyFirst, type Scenario } from "./scenario.ts";

type Signup = Record<"email" | "name" | "plan" | "signed_up_on", string>;

/** How people type an address. Each row gets its own, so a copy seldom looks like its original. */
const TYPINGS: ((email: string) => string)[] = [
  (email) => email.toLowerCase(),
  (email) => email,
  (email) => email.toUpperCase(),
  (email) => `${email.toLowerCase()} `,
];

export const signups: Scenario<Signup> = {
  format: "csv",
  contract: `dataset: signups
columns:
  email: { type: string, required: true, normalize: lower, unique: keep_first }
  name: { type: string }
  plan: { type: string }
  signed_up_on: { type: date }
`,

  records({ random, pools, serial, date }) {
    const person = pools.of((faker) => [faker.person.firstName(), faker.person.lastName()]);
    return (identity) => {
      const number = serial(identity);
      const names = person(number);
      const email = `${names.map((name) => name.replace(/\W/g, "")).join(".")}${number}@example.com`;
      return {
        email: random.pick(TYPINGS)(email),
        name: names.join(" "),
        plan: mostlyFirst(["free", "plus", "team"], random),
        signed_up_on: date(),
      };
    };
  },

  defects: [
    {
      kind: "missing_email",
      column: "email",
      description: "`email` is empty",
      perThousand: 15,
      change: () => ({ email: "" }),
    },
    {
      kind: "copy",
      column: "email",
      description: "an earlier row has the same `email`, apart from capitals and spaces; only the later one is bad",
      perThousand: 100,
      copies: "later",
    },
  ],

  decoys: [
    {
      kind: "no_name",
      column: "name",
      description: "`name` may be empty",
      perThousand: 20,
      change: () => ({ name: "" }),
    },
  ],
};
