export { RunsScreen as default } from "../../runs/runs.tsx";
