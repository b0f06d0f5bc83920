// What a column's name suggests. A hint only settles what the values leave open.

const HINTS = {
  key: /(^| )(id|uuid|guid|key|pk|index)$|^id /,
  /** A label, though it may be written in digits. */
  code: /(^| )(zip|zipcode|postcode|postal|plz|phone|telephone|tel|mobile|fax|ssn|isbn|ean|upc|iban|sku|fips|code)( |$)/,
  serial: /(^| )(number|no|nr|num|ref|reference)$/,
  /** A kind of thing, whose number has no size. */
  kind: /(^| )(status|type|category|class)$/,
  count: /(^| )(qty|quantity|count|units|items|age)( |$)/,
  money: /(^| )(price|amount|total|subtotal|cost|fee|tax|revenue|salary|discount)( |$)/,
  signed:
    /(^| )(profit|balance|change|delta|diff|difference|net|margin|growth|temp|temperature|delay|lat|latitude|lon|lng|longitude|offset)( |$)/,
  date: /(^| )(date|day|dt|on|dob)( |$)/,
  year: /(^| )(year|yr)$/,
  latitude: /(^| )(lat|latitude)( deg| degrees)?$/,
  longitude: /(^| )(lon|lng|longitude)( deg| degrees)?$|^long$/,
  age: /^((customer|client|patient|employee|member|student|person|driver|user) )?age( years)?$/,
  month: /^month( of year)?$/,
  hour: /^hour( of day)?$/,
  rating: /(^| )(rating|stars)$/,
  /** Things of which more keep coming. */
  open: /(^| )(name|title|city|town|street|address|product|item|customer|user|vendor|supplier|company|brand|author|owner|assignee|agent|manager|campaign|experiment|batch|file|host|symbol|ticker|release|version|year|season|quarter|month|week|period|date|time)$/,
  personal:
    /(^| )(e ?mail|phone|telephone|mobile|ssn|passport|iban|dob|birth ?(date|day)|date of birth|surname|(first|last|full|given|family|maiden) ?name|street|address( line)?( \d)?$|ip( address)?$|card number)( |$)/,
  person: /^(name|(customer|client|patient|employee|contact|author|user|member|student)( name)?)$/,
};

export type Hint = keyof typeof HINTS;

export function hintsOf(name: string): (...hints: Hint[]) => boolean {
  const words =
    name
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}+|\d+/gu)
      ?.join(" ") ?? "";
  return (...hints) => hints.some((hint) => HINTS[hint].test(words));
}
