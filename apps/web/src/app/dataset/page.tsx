export { DatasetScreen as default } from "../../dataset/dataset.tsx";
