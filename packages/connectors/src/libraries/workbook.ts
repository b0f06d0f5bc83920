/// <reference path="./saxen.d.ts" />

export { decodeXML } from "entities/decode";
export { format, getFormatInfo } from "numfmt";
export { Parser } from "saxen";
export { fromFdPromise } from "yauzl";
