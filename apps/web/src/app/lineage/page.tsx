export { LineageScreen as default } from "../../lineage/lineage.tsx";
