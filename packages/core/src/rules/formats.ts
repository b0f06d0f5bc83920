const HEX = "[0-9a-fA-F]";
const LETTER = String.raw`\p{L}\p{M}`;
const LABEL = `[0-9${LETTER}]+(?:-+[0-9${LETTER}]+)*`;
const MAILBOX = `[0-9${LETTER}!#$%&'*+/=?^_\`{|}~-]+`;
const BYTE = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
const IPV4 = `${BYTE}(?:\\.${BYTE}){3}`;
const GROUP = `${HEX}{1,4}`;

/** `count` groups, or fewer around the `::` that stands for the rest. */
function groups(count: number, last: string): string {
  const shortened = Array.from({ length: count }, (_, after) => {
    const before = count - 1 - after;
    return `${before > 0 ? `(?:(?:${GROUP}:){0,${before - 1}}${GROUP})?` : ""}::(?:${GROUP}:){${after}}${last}`;
  });
  return [`(?:${GROUP}:){${count}}${last}`, ...shortened].join("|");
}

const IPV6 = `(?:${groups(7, GROUP)}|${groups(6, IPV4)}|(?:(?:${GROUP}:){0,6}${GROUP})?::)`;
const USER = "(?:[\\w.~%!$&'()*+,;=:-]+@)?";
const HOST = `(?:[\\w${LETTER}-]+(?:\\.[\\w${LETTER}-]+)*\\.?|\\[${IPV6}\\])`;
const PATH = String.raw`(?:[/?#][^\x00-\x20\x7f<>"\p{Z}]*)?`;

export const FORMAT_NAMES = ["email", "url", "uuid", "ipv4", "ipv6", "hostname", "phone"] as const;
export type NamedFormat = (typeof FORMAT_NAMES)[number];

export const NAMED_FORMATS: Record<NamedFormat, { noun: string; pattern: string }> = {
  email: { noun: "an email address", pattern: `${MAILBOX}(?:\\.${MAILBOX})*@${LABEL}(?:\\.${LABEL})+` },
  url: { noun: "a URL", pattern: `[a-zA-Z][a-zA-Z0-9+.-]*://${USER}${HOST}(?::[0-9]{1,5})?${PATH}` },
  uuid: { noun: "a UUID", pattern: `${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}` },
  ipv4: { noun: "an IPv4 address", pattern: IPV4 },
  ipv6: { noun: "an IPv6 address", pattern: IPV6 },
  hostname: { noun: "a host name", pattern: `${LABEL}(?:\\.${LABEL})*\\.?` },
  phone: { noun: "a phone number in the form +14155550123", pattern: "\\+[1-9][0-9]{6,14}" },
};
