import { expect, it } from "vitest";
import { withoutSecrets } from "./address.ts";

it.each([
  "postgres://host:5432/db#t",
  "postgres://me:word@host:5432/db#t",
  "postgres://me:w@o/r#d?@host:5432/db#t",
  "postgres://host:5432/db?password=word&sslmode=require#t",
  "postgres://host:5432/db?password=w@ord#t",
  "postgres://me:word@host:5432/db?password=w#ord#t",
])("shows %s with no secret", (url) => {
  expect(withoutSecrets(url)).toBe("postgres://host:5432/db#t");
});
