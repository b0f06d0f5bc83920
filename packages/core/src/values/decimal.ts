/** An exact number: `units / 10^scale`. The scale is kept, so 45.00 has two places. */
export interface Decimal {
  readonly units: bigint;
  readonly scale: number;
}

export const QUOTIENT_PLACES = 18;
export const ZERO: Decimal = { units: 0n, scale: 0 };

const POWERS = Array.from({ length: 64 }, (_, exponent) => 10n ** BigInt(exponent));

export function tenTo(exponent: number): bigint {
  return exponent < POWERS.length ? POWERS[exponent] : 10n ** BigInt(exponent);
}

export function of(units: number, scale = 0): Decimal {
  return { units: BigInt(units), scale };
}

/** Reads digits with an optional sign and point, which the caller has already checked. */
export function parse(text: string): Decimal {
  const [whole, fraction = ""] = text.split(".");
  return { units: BigInt(whole + fraction), scale: fraction.length };
}

export function print({ units, scale }: Decimal): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${units < 0n ? "-" : ""}${digits.slice(0, point)}${scale > 0 ? "." : ""}${digits.slice(point)}`;
}

/** The nearest double. */
export function toNumber(value: Decimal): number {
  return Number(print(value));
}

/** A share of 1, to six places of a percent. */
export function percentage(share: Decimal): string {
  return `${print(reduce(round(multiply(share, of(100)), 6)))}%`;
}

function unitsAt({ units, scale }: Decimal, wider: number): bigint {
  return wider === scale ? units : units * tenTo(wider - scale);
}

function divideHalfAway(dividend: bigint, divisor: bigint): bigint {
  const half = divisor / 2n;
  return (dividend < 0n === divisor < 0n ? dividend + half : dividend - half) / divisor;
}

export function add(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) + unitsAt(b, scale), scale };
}

export function negate({ units, scale }: Decimal): Decimal {
  return { units: -units, scale };
}

export function subtract(a: Decimal, b: Decimal): Decimal {
  return add(a, negate(b));
}

export function multiply(a: Decimal, b: Decimal): Decimal {
  return { units: a.units * b.units, scale: a.scale + b.scale };
}

export function divide(a: Decimal, b: Decimal, places = QUOTIENT_PLACES): Decimal {
  const shift = places + b.scale - a.scale;
  const units =
    shift >= 0 ? divideHalfAway(a.units * tenTo(shift), b.units) : divideHalfAway(a.units, b.units * tenTo(-shift));
  return { units, scale: places };
}

/** Takes the sign of `a`, as in SQL. */
export function remainder(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) % unitsAt(b, scale), scale };
}

/** Half away from zero, written with `places` places. Negative places round to tens, hundreds and so on. */
export function round(value: Decimal, places: number): Decimal {
  if (places >= value.scale) return { units: unitsAt(value, places), scale: places };
  const units = divideHalfAway(value.units, tenTo(value.scale - places));
  return places < 0 ? { units: units * tenTo(-places), scale: 0 } : { units, scale: places };
}

export function floor({ units, scale }: Decimal): Decimal {
  const one = tenTo(scale);
  return { units: (units < 0n ? units - one + 1n : units) / one, scale: 0 };
}

export function compare(a: Decimal, b: Decimal): number {
  const { units } = subtract(a, b);
  return units < 0n ? -1 : units > 0n ? 1 : 0;
}

/** Drops trailing zeros, so that equal numbers look alike. */
export function reduce({ units, scale }: Decimal): Decimal {
  while (scale > 0 && units % 10n === 0n) {
    units /= 10n;
    scale--;
  }
  return { units, scale };
}
