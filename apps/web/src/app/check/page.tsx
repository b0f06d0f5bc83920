export { CheckScreen as default } from "../../check/check.tsx";
