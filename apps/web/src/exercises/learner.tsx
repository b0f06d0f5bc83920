import { useQuery } from "@tanstack/react-query";
import { sessionQuery } from "../api/queries.ts";
import { useStored } from "./stored.ts";

/** Their token's name or, with no tokens, the one that they gave. */
export function useLearner(): string {
  const [given] = useStored("name");
  return useQuery(sessionQuery).data?.name ?? (given || "anonymous");
}

export function NameField() {
  const [given = "", setGiven] = useStored("name");
  if (useQuery(sessionQuery).data?.name !== null) return null;
  return (
    <input
      key={given}
      aria-label="Your name"
      placeholder="Your name (optional)"
      maxLength={64}
      className="field w-44"
      defaultValue={given}
      onBlur={({ target }) => setGiven(target.value.trim().normalize())}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
}
