import { code, type Place, RowgateError } from "@rowgate/core";
import { isNode, LineCounter, parseDocument } from "yaml";
import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";

const MOST_PROBLEMS = 10;

/** Parses YAML or JSON, or throws its problems, each with its line. */
export function readYaml<Schema extends z.ZodMiniType>(text: string, file: string, schema: Schema): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter, prettyErrors: false });
  const placeAt = (offset: number): Place => ({ file, line: lineCounter.linePos(offset).line });
  const [broken] = document.errors;
  if (broken) throw new RowgateError({ message: `this is not YAML: ${broken.message}`, place: placeAt(broken.pos[0]) });

  /** A key that is missing is placed at what should hold it. */
  function placeOf(path: PropertyKey[]): Place {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return placeAt(node.range[0]);
    return path.length > 0 ? placeOf(path.slice(0, -1)) : { file };
  }

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (cause) {
    throw new RowgateError({ message: "an alias is unknown, or is used too often", place: { file } }, { cause });
  }
  const result = z.safeParse(schema, value, { error: english().localeError });
  if (result.success) return result.data;
  throw new RowgateError(
    result.error.issues.slice(0, MOST_PROBLEMS).map((issue) => ({
      message: issue.path.length > 0 ? `${code(z.core.toDotPath(issue.path))}: ${issue.message}` : issue.message,
      place: placeOf(issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path),
    })),
  );
}
