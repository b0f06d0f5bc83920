// The entry that every `rowgate check` loads, so it leaves out the server, its schemas and its client.

export { gateRecorded } from "./gate.ts";
export { Recorder } from "./recorder.ts";
