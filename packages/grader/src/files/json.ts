import { RowgateError } from "@rowgate/core";

/** `wanted` says which file belongs here, for one that is not a JSON object. */
export function parseObject(text: string, file: string, wanted: string): object {
  const refusal = (message: string) => new RowgateError({ message, hint: wanted, place: { file } });
  if (text.trim() === "") throw refusal("the file is empty");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const isObject = text.trimStart().startsWith("{") && cause instanceof Error;
    throw refusal(isObject ? `the JSON is broken: ${cause.message}` : "this is not JSON");
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw refusal("this is not a JSON object");
}
