export { default as pMap } from "p-map";
export { default as picomatch } from "picomatch";
