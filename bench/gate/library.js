// A pipeline that calls the library. Usage: node library.js SOURCE CONTRACT OUT

import { check } from "rowgate";

const [source, contract, out] = process.argv.slice(2);
await check(source, { contract, out });
