export { ScoresScreen as default } from "../../scores/scores.tsx";
