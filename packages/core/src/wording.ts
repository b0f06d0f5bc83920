const LONGEST_SHOWN = 80;

/** A name as messages write it. */
export function code(name: string): string {
  return `\`${name}\``;
}

export function shorten(text: string): string {
  return text.length <= LONGEST_SHOWN ? text : `${text.slice(0, LONGEST_SHOWN).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A value as messages write it: in quotes, on one line, cut short if long. */
export function quote(value: string): string {
  return JSON.stringify(shorten(value));
}

/** Commas between thousands, the same in every locale. */
export function grouped(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(number: number, one: string, many = `${one}s`): string {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}

/** To three places, or to as many more as keep it from looking like the bar or like a perfect score. */
export function printScore(score: number, bar = 1): string {
  let places = 3;
  while (places < 15 && [bar, 1].some((mark) => score < mark && Number(score.toFixed(places)) >= mark)) places++;
  return score.toFixed(places);
}

/** "a, b and c", with a long list cut short. */
export function listed(items: readonly string[], conjunction = "and", most = 12): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${grouped(items.length - most + 1)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** Rounded down, so that a share below its bar never looks equal to it. */
export function wholePercent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}
