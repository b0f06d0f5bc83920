import { createHash, randomBytes } from "node:crypto";
import { code, RowgateError, suggest } from "@rowgate/core";
import { eq } from "drizzle-orm";
import { type Database, writing } from "../database/connection.ts";
import { tokens } from "../database/tables.ts";
import { iso, isoOrNull } from "../time.ts";
import type { Role } from "./roles.ts";

export type TokenRow = typeof tokens.$inferSelect;

/** A secret of 256 random bits cannot be guessed from its hash, so the hash need not be a slow one. */
function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** The secret is in the result, and nowhere else. */
export function createToken(db: Database, wanted: { role: Role; name?: string; expiresAt?: number }, now: number) {
  const secret = `rg_${randomBytes(32).toString("base64url")}`;
  return writing(db, (db) => {
    const all = db.select().from(tokens).all();
    const name = wanted.name ?? `${wanted.role}-${all.length + 1}`;
    if (all.some((token) => token.name === name && stateOf(token, now) === "active"))
      throw new RowgateError({
        message: `a token is named ${code(name)} already`,
        hint: "Revoke it, or use another name.",
      });
    const row = db
      .insert(tokens)
      .values({ ...wanted, name, hash: hashOf(secret), createdAt: now })
      .returning()
      .get();
    return { ...show(row, now), token: secret };
  });
}

export function listTokens(db: Database, now: number) {
  return db
    .select()
    .from(tokens)
    .orderBy(tokens.createdAt)
    .all()
    .map((token) => show(token, now));
}

/** The row stays, so that revoking the last token does not leave the server open. */
export function revokeToken(db: Database, name: string, now: number) {
  const live = db
    .select()
    .from(tokens)
    .all()
    .filter((token) => stateOf(token, now) === "active");
  const token = live.find((token) => token.name === name);
  if (!token) {
    const hint = suggest(
      name,
      live.map((token) => token.name),
    );
    throw new RowgateError({ message: `no active token is named ${code(name)}`, hint });
  }
  db.update(tokens).set({ revokedAt: now }).where(eq(tokens.hash, token.hash)).run();
  return show({ ...token, revokedAt: now }, now);
}

export function findToken(db: Database, secret: string): TokenRow | undefined {
  return db
    .select()
    .from(tokens)
    .where(eq(tokens.hash, hashOf(secret)))
    .get();
}

export function hasTokens(db: Database): boolean {
  return db.select({ role: tokens.role }).from(tokens).limit(1).get() !== undefined;
}

export function stateOf({ revokedAt, expiresAt }: TokenRow, now: number): "active" | "revoked" | "expired" {
  if (revokedAt !== null) return "revoked";
  return expiresAt !== null && expiresAt <= now ? "expired" : "active";
}

function show(token: TokenRow, now: number) {
  const { name, role, createdAt, expiresAt } = token;
  return { name, role, state: stateOf(token, now), created_at: iso(createdAt), expires_at: isoOrNull(expiresAt) };
}
