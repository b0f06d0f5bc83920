export { IncidentsScreen as default } from "../../incidents/incidents.tsx";
