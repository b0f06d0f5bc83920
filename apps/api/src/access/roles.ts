export const ROLES = ["admin", "writer", "viewer", "learner"] as const;
export type Role = (typeof ROLES)[number];

/** Each role may do all that the ones after it may. */
export function atLeast(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(needed);
}
