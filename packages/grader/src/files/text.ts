import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { RowgateError } from "@rowgate/core";

/** These files are read whole, and a string holds little more. */
const MOST_MEBIBYTES = 500;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "there is no permission to read it",
};

/** The text of a file or a pipe. Only digits and names are read from it, so a stray byte does no harm. */
export async function readText(file: string): Promise<string> {
  const refusal = (message: string, hint?: string) => new RowgateError({ message, hint, place: { file } });
  const limit = MOST_MEBIBYTES * 2 ** 20;
  const tooLarge = refusal(`the file is larger than ${MOST_MEBIBYTES} MiB`, "Grade a smaller batch.");
  let bytes: Buffer;
  try {
    if ((await stat(file)).size > limit) throw tooLarge;
    bytes = Buffer.concat(await createReadStream(file, { end: limit, highWaterMark: 2 ** 20 }).toArray());
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause)) throw cause;
    throw refusal(CAUSES[String(cause.code)] ?? `cannot read the file: ${cause.message}`);
  }
  if (bytes.length > limit) throw tooLarge;
  if (bytes.subarray(0, 64).includes(0)) {
    throw refusal("this is not UTF-8 text: it may be UTF-16, a workbook or an archive", "Save it as text in UTF-8.");
  }
  return new TextDecoder().decode(bytes);
}
