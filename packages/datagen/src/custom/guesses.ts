// What a column's name says of its values. A guess only has to look real: the rules have the last word.

import type { Faker } from "@faker-js/faker";
import type { Column } from "@rowgate/core";
import type { BatchSettings } from "../batch.ts";

type Maker = (faker: Faker) => string;

const DAYS_A_YEAR = 366;

const FORMATS: Record<NonNullable<Column["constraints"]["format"]>, Maker> = {
  email: (faker) => faker.internet.exampleEmail().toLowerCase(),
  url: (faker) => `https://${faker.internet.domainWord()}.example/${faker.word.noun().replace(/\W/g, "")}`,
  uuid: (faker) => faker.string.uuid(),
  ipv4: (faker) => faker.internet.ipv4(),
  ipv6: (faker) => faker.internet.ipv6(),
  hostname: (faker) => `${faker.internet.domainWord()}.example`,
  phone: (faker) => `+1${faker.number.int({ min: 201, max: 989 })}55501${faker.string.numeric(2)}`,
};

const TEXTS: [name: RegExp, make: Maker][] = [
  [/\be ?mail\b/, FORMATS.email],
  [/\b(url|link|website)\b/, FORMATS.url],
  [/\b[ug]uid\b/, FORMATS.uuid],
  [/\bip\b/, FORMATS.ipv4],
  [/\b(phone|mobile|tel)\b/, FORMATS.phone],
  [/\b(zip|postcode|postal)\b/, (faker) => faker.location.zipCode("#####")],
  [/\bcountry\b/, (faker) => faker.location.countryCode()],
  [/\bcurrency\b/, (faker) => faker.helpers.arrayElement(["USD", "EUR", "GBP", "INR", "JPY"])],
  [/\b(id|key|code|sku|ref|number|no)$/, (faker) => faker.string.alphanumeric({ length: 8, casing: "upper" })],
  [/\b(first|given) ?name\b/, (faker) => faker.person.firstName()],
  [/\b((last|family) ?name|surname)\b/, (faker) => faker.person.lastName()],
  [/\b(company|vendor|supplier|merchant)\b/, (faker) => faker.company.name()],
  [/\b(product|item|title)\b/, (faker) => faker.commerce.productName()],
  [/\b(category|department)\b/, (faker) => faker.commerce.department()],
  [/\b(city|town)\b/, (faker) => faker.location.city()],
  [/\b(state|region)\b/, (faker) => faker.location.state()],
  [/\b(address|street)\b/, (faker) => faker.location.streetAddress()],
  [/\b(name|customer|owner|author|user)\b/, (faker) => faker.person.fullName()],
  [/\b(description|comments?|notes?|body|message|text)\b/, (faker) => faker.commerce.productDescription()],
];

const RANGES: [name: RegExp, least: number, most: number][] = [
  [/\b(id|key|number|no)$/, 1000, 99_999],
  [/\b(qty|quantity|count|items|units)\b/, 1, 12],
  [/\bage\b/, 18, 90],
  [/\b(salary|income)\b/, 25_000, 150_000],
  [/\byear\b/, 1990, 2025],
  [/\b(rating|stars)\b/, 1, 5],
  [/\b(percent|pct|score|discount)\b/, 0, 100],
  [/\b(rate|ratio|share)\b/, 0, 1],
  [/\b(lat|latitude|lon|lng|longitude)\b/, -90, 90],
];

function wordsOf({ name }: Column): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]+/g, " ")
    .toLowerCase();
}

export function guessText(column: Column): Maker {
  if (column.type === "json") return (faker) => JSON.stringify({ tag: faker.word.noun(), rank: faker.number.int(99) });
  if (column.constraints.format) return FORMATS[column.constraints.format];
  return TEXTS.find(([name]) => name.test(wordsOf(column)))?.[1] ?? ((faker) => faker.word.noun());
}

export function guessRange(column: Column): [least: number, most: number] {
  const [, least = 1, most = 500] = RANGES.find(([name]) => name.test(wordsOf(column))) ?? [];
  return [least, most];
}

/** Most dates are of the batch's own period. */
export function guessPeriod(column: Column, period: BatchSettings["period"]): BatchSettings["period"] {
  const isBirth = /\b(birth ?(date|day)?|born|dob)\b/.test(wordsOf(column));
  return isBirth ? [period[1] - 80 * DAYS_A_YEAR, period[0] - 18 * DAYS_A_YEAR] : period;
}
