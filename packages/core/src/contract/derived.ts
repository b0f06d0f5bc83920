import { columnsOf } from "../expression/tree.ts";
import { A_VALUE_OF } from "../values/types.ts";
import { code } from "../wording.ts";
import type { Entry } from "./document.ts";
import { type Draft, FAULTY } from "./draft.ts";

export function readDerived({ key: name, place, node }: Entry, draft: Draft): void {
  const { source = "", tree: value = FAULTY } = draft.expression(name, node) ?? {};
  const { type } = value;
  draft.addField(name, place, value);
  draft.claimId(`${name}.derive`, place);
  if (type !== "interval" && type !== "null") {
    const pii = columnsOf(value).some((index) => draft.columns[index].pii);
    draft.derived.push({ name, type, value, source, pii, onFail: draft.onFail });
  } else if (type === "interval") {
    const message = `${code(name)} is ${A_VALUE_OF[type]}, which no column can hold`;
    draft.problems.add(node.place, message, "Make a number of it with `seconds(…)`.");
  } else if (draft.problems.none) {
    // After another problem, this is likely to be its echo.
    draft.problems.add(node.place, `${code(name)} is always null`);
  }
}
