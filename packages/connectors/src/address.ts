// Tells what a source's or a target's text names, and shows it without its secrets.

import { existsSync } from "node:fs";

export function isPostgres(address: string): boolean {
  return /^postgres(ql)?:\/\//i.test(address);
}

export function isS3(address: string): boolean {
  return /^s3:\/\//i.test(address);
}

export function isUrl(address: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(address);
}

export function isGlob(address: string): boolean {
  return /[*?[{]/.test(address);
}

/** A URL with no user, password or query. A password that was not percent-encoded may hold any character. */
export function withoutSecrets(url: string): string {
  if (isS3(url) && !/^[^/]*\/\/[^/]*[:@]/.test(url)) return url;
  const bare = url.replace(/\?\w+=.*?(?=#[^#]*$|$)/s, "");
  return bare.replace(/:\/\/(?:.*@(?=.*#)|[^#]*@|[^#/]*:(?!\d*[/#]).*@)/s, "://");
}

/** `shop.db#orders` is a file and something in it, unless a file has that whole name. */
export function splitFragment(address: string): { path: string; fragment?: string } {
  if (!address.includes("#") || existsSync(address)) return { path: address };
  const marks = [...address.matchAll(/#/g)].map(({ index }) => index);
  const at = marks.find((at) => existsSync(address.slice(0, at))) ?? marks[marks.length - 1];
  return { path: address.slice(0, at), fragment: address.slice(at + 1) };
}
