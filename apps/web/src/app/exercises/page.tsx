export { ExercisesScreen as default } from "../../exercises/exercises.tsx";
