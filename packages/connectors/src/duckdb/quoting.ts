export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""').replaceAll("\0", "\ufffd")}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
