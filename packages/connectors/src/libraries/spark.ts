export { Client, credentials, Metadata, status } from "@grpc/grpc-js";
export { tableFromIPC } from "@uwdata/flechette";
export { parse } from "protobufjs";
