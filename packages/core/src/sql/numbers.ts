// Exact arithmetic. Left to itself a database divides in floating point, and drops places to make types agree.
// Here every result has the places that the vector engine gives it, and one that is too large is an error.

import { QUOTIENT_PLACES } from "../values/decimal.ts";
import { type Dialect, Inexpressible } from "./dialect.ts";
import { anyOf, strict, type Term } from "./term.ts";

function powerOfTen(exponent: number): string {
  return exponent < 0 ? `0.${"1".padStart(-exponent, "0")}` : "1".padEnd(exponent + 1, "0");
}

export class Arithmetic {
  constructor(private readonly dialect: Dialect) {}

  /** In the widest decimal. */
  widen(term: Term, places = term.places): Term {
    return { ...term, sql: `cast(${term.sql} as decimal(${this.dialect.precision}, ${this.fit(places)}))` };
  }

  /** Both in one type. */
  align(a: Term, b: Term): [Term, Term] {
    const places = Math.max(a.places, b.places);
    return [this.widen(a, places), this.widen(b, places)];
  }

  add(a: Term, operator: "+" | "-", b: Term): Term {
    return strict(`(${a.sql} ${operator} ${b.sql})`, [a, b], Math.max(a.places, b.places));
  }

  multiply(a: Term, b: Term): Term {
    return strict(`(${this.widen(a).sql} * ${b.sql})`, [a, b], this.fit(a.places + b.places));
  }

  /** To 18 places, half away from zero. */
  divide(a: Term, b: Term): Term {
    return { ...this.byZero(this.quotientOf(a, b), a, b, QUOTIENT_PLACES), uneven: false };
  }

  private quotientOf(a: Term, b: Term): string {
    const { quotient } = this.dialect;
    if (!quotient) {
      const [dividend, divisor] = this.align(a, b);
      return `(${dividend.sql} / nullif(${divisor.sql}, 0))`;
    }
    const shift = QUOTIENT_PLACES + b.places - a.places;
    const [dividend, divisor] = [this.units(a, Math.max(shift, 0)), this.units(b, Math.max(-shift, 0))];
    const half = `sign(${a.sql}) * ${quotient(`abs(${divisor})`, "2")}`;
    const units = quotient(`(${dividend} + ${half})`, `nullif(${divisor}, 0)`);
    return this.fromUnits(units, QUOTIENT_PLACES);
  }

  remainder(a: Term, b: Term): Term {
    const [dividend, divisor] = this.align(a, b);
    return this.byZero(`(${dividend.sql} % nullif(${divisor.sql}, 0))`, a, b, Math.max(a.places, b.places));
  }

  round(a: Term, places: number): Term {
    const sql = places >= a.places ? this.widen(a, places).sql : `round(${this.widen(a).sql}, ${places})`;
    return { sql, fails: a.fails, places: Math.max(places, 0) };
  }

  floor(a: Term): Term {
    return { sql: a.places > 0 ? `floor(${a.sql})` : a.sql, fails: a.fails, places: 0 };
  }

  /** Its digits as a whole number, with `zeros` more. */
  units(term: Term, zeros: number): string {
    const shifted = term.places > 0 ? `${this.widen(term).sql} * ${powerOfTen(term.places)}` : term.sql;
    const whole = `cast(${shifted} as ${this.dialect.types.whole})`;
    return zeros > 0 ? `(${whole} * ${powerOfTen(this.fit(zeros))})` : whole;
  }

  fromUnits(units: string, places: number): string {
    return `(${this.widen({ sql: units, places: 0 }).sql} * ${powerOfTen(-places)})`;
  }

  private byZero(sql: string, a: Term, b: Term, places: number): Term {
    const term = strict(sql, [a, b], places);
    const isFixed = Math.abs(Number(b.sql.replace(/[()]/g, ""))) > 0;
    const own = isFixed ? undefined : `(${a.sql} is not null and coalesce(${b.sql} = 0, false))`;
    return { ...term, fails: anyOf([term.fails, own]) };
  }

  private fit(digits: number): number {
    if (digits < this.dialect.precision) return digits;
    throw new Inexpressible(`a number needs more than ${this.dialect.precision} digits`);
  }
}
