// What a connector needs to make one text of many files, and to read a run's outputs back.

export { countLineEnds } from "../bytes.ts";
export { matchColumns } from "./binding.ts";
export { Refusal, tooLong, tooWide } from "./faults.ts";
export { layOut, layOutTable } from "./lay-out.ts";
export type { DelimitedLayout, JsonLayout, Layout, SourceFormat } from "./layout.ts";
export type { Part } from "./parts.ts";
export { RecordReader } from "./reader.ts";
