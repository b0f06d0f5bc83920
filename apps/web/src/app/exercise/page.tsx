export { ExerciseScreen as default } from "../../exercises/exercise.tsx";
