export { RunScreen as default } from "../../runs/run.tsx";
