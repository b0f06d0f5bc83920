import { createReadStream } from "node:fs";
import { DUCKDB } from "@rowgate/core/sql";
import { WorkFolder } from "../files/work-folder.ts";
import { asParquet, copyTo, parquetAt } from "./files.ts";

const USUAL_CELL_BYTES = 256;

/** A copy of a Parquet file, in which the values of the columns that `hides` picks are the text `mask`. */
export async function* maskParquet(path: string, hides: (column: string) => boolean, mask: string) {
  const { Session } = await import("./session.ts");
  const work = WorkFolder.open();
  try {
    const copy = work.temporary(0o600).path;
    await Session.with({ work, threads: 1 }, async (session) => {
      const columns = (await session.describe(`from ${parquetAt(path)}`)).map(({ name }) => {
        const column = DUCKDB.identifier(name);
        return hides(name) ? `case when ${column} is not null then ${DUCKDB.text(mask)} end as ${column}` : column;
      });
      await session.run(
        copyTo(copy, `select ${columns} from ${parquetAt(path)}`, asParquet(columns.length * USUAL_CELL_BYTES)),
      );
    });
    yield* createReadStream(copy);
  } finally {
    work.close();
  }
}
