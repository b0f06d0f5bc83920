import { createToken, listTokens, type Role, revokeToken } from "@rowgate/api";
import { code } from "@rowgate/core";
import { ownWorkspace } from "../../own-workspace.ts";
import { listing, minuteOf } from "../../terminal/listing.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";

/** Standard output has the token alone, so that a script can capture it. */
export function create(
  { expiresIn, ...wanted }: { role: Role; name?: string; expiresIn?: number },
  json?: boolean,
): void {
  const now = Date.now();
  const made = createToken(
    ownWorkspace({ create: true }).db,
    { ...wanted, expiresAt: expiresIn && now + expiresIn },
    now,
  );
  if (!json)
    process.stderr.write(`Made the ${made.role} token ${printable(code(made.name))}. It is shown only this once.\n`);
  print(made, json, () => [made.token]);
}

export function list(json?: boolean): void {
  const items = listTokens(ownWorkspace().db, Date.now());
  const rows = items.map(({ name, role, state, created_at, expires_at }) => ({
    Name: name,
    Role: role,
    State: state,
    "Made (UTC)": minuteOf(created_at),
    "Expires (UTC)": expires_at ? minuteOf(expires_at) : "never",
  }));
  print({ items, next: null }, json, (colours) =>
    rows.length > 0 ? listing(rows, colours) : ["No tokens yet. `rowgate token create --role admin` makes one."],
  );
}

export function revoke(name: string, json?: boolean): void {
  const token = revokeToken(ownWorkspace().db, name, Date.now());
  print(token, json, () => [`The token ${printable(code(name))} is revoked.`]);
}
