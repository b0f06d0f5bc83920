import { useQuery } from "@tanstack/react-query";
import { sessionQuery } from "./queries.ts";

/** The server decides. This only spares a viewer the buttons that it would refuse. */
export function useMayWrite(): boolean {
  const role = useQuery(sessionQuery).data?.role;
  return role === "admin" || role === "writer";
}
