export { ClassScreen as default } from "../../exercises/class.tsx";
