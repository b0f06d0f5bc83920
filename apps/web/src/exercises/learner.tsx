import { useQuery } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { sessionQuery } from "../api/queries.ts";
import { useStored } from "./stored.ts";

const never = () => () => {};

/** Unknown while an exported page is taken over, even if the shell has asked already: the page was made without it. */
export function useCaller() {
  const { data } = useQuery(sessionQuery);
  return useSyncExternalStore(
    never,
    () => data,
    () => undefined,
  );
}

/** Their token's name or, with no tokens, the one that they gave. */
export function useLearner(): string {
  const [given] = useStored("name");
  return useCaller()?.name ?? (given || "anonymous");
}

export function NameField() {
  const [given = "", setGiven] = useStored("name");
  if (useCaller()?.name !== null) return null;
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
