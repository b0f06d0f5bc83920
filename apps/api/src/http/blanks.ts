import { createMiddleware } from "hono/factory";

/** `?status=` is what a form with nothing chosen sends, and means the same as no `status`. */
export const dropBlankParameters = createMiddleware(async (c, next) => {
  if (/=(&|$)/.test(c.req.url)) {
    const url = new URL(c.req.url);
    url.search = String(new URLSearchParams([...url.searchParams].filter(([, value]) => value !== "")));
    const { method, headers, body } = c.req.raw;
    c.req.raw = new Request(url, { method, headers, body, duplex: "half" });
  }
  await next();
});
