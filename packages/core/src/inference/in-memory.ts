import { MemoryDisk } from "../engine/disk.ts";
import { singleThread } from "../engine/host.ts";
import { type Inference, type InferRequest, inferContract } from "./infer.ts";

/** Proposes a contract for UTF-8 text that is in memory, on the calling thread. The name's ending tells the format. */
export function inferBytes(
  bytes: Uint8Array,
  name: string,
  options: Omit<InferRequest, "source"> = {},
): Promise<Inference> {
  const disk = new MemoryDisk();
  const source = { name, file: disk.create(bytes), size: bytes.length, encoding: "utf-8" };
  return inferContract(singleThread(disk), { ...options, source });
}
