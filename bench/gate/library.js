// A pipeline that calls the library. Usage: node library.js SOURCE CONTRACT OUT [unrecorded]

import { check } from "rowgate";

const [source, contract, out, unrecorded] = process.argv.slice(2);
await check(source, { contract, out, history: unrecorded ? false : {} });
