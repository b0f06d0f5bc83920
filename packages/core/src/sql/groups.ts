/** Planning a query takes time with the square of its tests, so many are asked this many at a time. */
const A_GROUP = 48;

export function inGroups<Item>(items: readonly Item[]): Item[][] {
  const length = Math.ceil(items.length / A_GROUP);
  return Array.from({ length }, (_, i) => items.slice(i * A_GROUP, (i + 1) * A_GROUP));
}
