export { IncidentScreen as default } from "../../incidents/incident.tsx";
