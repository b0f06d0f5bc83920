// The few messages of Spark Connect that sending SQL needs. A reader of Protocol Buffers skips the fields it lacks.

import { parse } from "../libraries/spark.ts";

const { root } = parse(`
  syntax = "proto3";
  message User { string user_id = 1; }
  message Sql { string text = 1; }
  message Held { string id = 1; }

  message ExecutePlan {
    message Relation { Sql sql = 10; Held held = 37; }
    message View { Relation input = 1; string name = 2; }
    message Storage { bool disk = 1; bool memory = 2; int32 copies = 5; }
    message Checkpoint { Relation relation = 1; bool local = 2; bool eager = 3; Storage storage = 4; }
    message Command { View view = 3; Sql sql = 5; Checkpoint checkpoint = 14; }
    message Plan { Relation root = 1; Command command = 2; }
    string session_id = 1; User user = 2; Plan plan = 3; string client_type = 4;
  }
  message Config {
    message Pair { string key = 1; string value = 2; }
    message Set { repeated Pair pairs = 1; }
    message Operation { Set set = 1; }
    string session_id = 1; User user = 2; Operation operation = 3; string client_type = 4;
  }
  message AnalyzePlan {
    message InputFiles { ExecutePlan.Plan plan = 1; }
    string session_id = 1; User user = 2; string client_type = 3; InputFiles input_files = 9;
  }
  message Interrupt { string session_id = 1; User user = 2; string client_type = 3; int32 interrupt_type = 4; }
  message ReleaseSession { string session_id = 1; User user = 2; string client_type = 3; }

  message Response {
    message Batch { bytes data = 2; }
    message Checkpoint { Held held = 1; }
    Batch batch = 2; Checkpoint checkpoint = 19;
  }
  message Analysis {
    message InputFiles { repeated string files = 1; }
    InputFiles input_files = 7;
  }
`);

export const INTERRUPT_ALL = 1;

export type Method = "ExecutePlan" | "AnalyzePlan" | "Config" | "Interrupt" | "ReleaseSession";

export function pathOf(method: Method): string {
  return `/spark.connect.SparkConnectService/${method}`;
}

export function encoderOf(method: Method): (request: object) => Buffer {
  return (request) => Buffer.from(root.lookupType(method).encode(request).finish());
}

/** Of `AnalyzePlan`. */
export function filesIn(response: Buffer): string[] {
  const type = root.lookupType("Analysis");
  return type.toObject(type.decode(response)).inputFiles?.files ?? [];
}

/** Of `ExecutePlan`. A batch is rows in Arrow's stream format. */
export function contentsOf(response: Buffer): { batch?: { data: Uint8Array }; checkpoint?: { held: { id: string } } } {
  const type = root.lookupType("Response");
  return type.toObject(type.decode(response));
}
