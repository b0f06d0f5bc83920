// The few messages of Spark Connect that sending SQL needs. A reader of Protocol Buffers skips the fields it lacks.

import { parse } from "../libraries/spark.ts";

const { root } = parse(`
  syntax = "proto3";
  message User { string user_id = 1; }
  message Sql { string text = 1; }

  message ExecutePlan {
    message Relation { Sql sql = 10; }
    message Command { Sql sql = 5; }
    message Plan { Relation root = 1; Command command = 2; }
    string session_id = 1; User user = 2; Plan plan = 3; string client_type = 4;
  }
  message Config {
    message Pair { string key = 1; string value = 2; }
    message Set { repeated Pair pairs = 1; }
    message Operation { Set set = 1; }
    string session_id = 1; User user = 2; Operation operation = 3; string client_type = 4;
  }
  message Interrupt { string session_id = 1; User user = 2; string client_type = 3; int32 interrupt_type = 4; }
  message ReleaseSession { string session_id = 1; User user = 2; string client_type = 3; }

  message Response {
    message Batch { bytes data = 2; }
    Batch batch = 2;
  }
`);

export const INTERRUPT_ALL = 1;

export type Method = "ExecutePlan" | "Config" | "Interrupt" | "ReleaseSession";

export function pathOf(method: Method): string {
  return `/spark.connect.SparkConnectService/${method}`;
}

export function encoderOf(method: Method): (request: object) => Buffer {
  return (request) => Buffer.from(root.lookupType(method).encode(request).finish());
}

/** Rows in Arrow's stream format, if this response of `ExecutePlan` has any. */
export function batchIn(response: Buffer): { data?: Uint8Array } {
  const type = root.lookupType("Response");
  return type.toObject(type.decode(response)).batch ?? {};
}
