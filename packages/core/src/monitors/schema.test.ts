import { expect, it } from "vitest";
import { alarms, categories, findingsOnLast, profiled } from "./history.fixture.ts";

const named = (header) => Object.fromEntries(header.split(",").map((name) => [name, {}]));
const messages = (...profiles) => findingsOnLast(profiled(profiles)).map(({ message }) => message);

it.each([
  ["id,qty", "qty,id", []],
  ["id,qty", "id,qty,note", ["Column `note` is new."]],
  ["id,qty,note", "id,qty", ["Column `note` is gone."]],
  ["id,Last Update", "Last_Update,id", ["Column `Last Update` was renamed to `Last_Update`."]],
  ["id,qty,note", "id,amount,note", ["Column `qty` was renamed to `amount`."]],
  ["qty,id", "id,colour", ["Column `colour` is new.", "Column `qty` is gone."]],
  [
    "id,Latitude,Longitude",
    "Long_,Lat,id",
    ["Column `Longitude` was renamed to `Long_`.", "Column `Latitude` was renamed to `Lat`."],
  ],
])("compares %s with %s from the second batch on", (before, after, expected) => {
  expect(messages(named(before), named(after))).toEqual(expected);
});

it("knows a renamed column by its values", () => {
  const values = categories({ paid: 700, pending: 250, refunded: 50 });
  expect(messages({ status: values, id: {} }, { id: {}, phase: values })).toEqual([
    "Column `status` was renamed to `phase`.",
  ]);
});

it("does not call it a rename when other values take a column's place", () => {
  const [before, after] = [{ flag: { distinct: 2 } }, { comment: { distinct: 900 } }];
  expect(messages(before, after)).toEqual(["Column `comment` is new.", "Column `flag` is gone."]);
});

it("finds values that change type, in the contract's columns and in extra ones", () => {
  const before = { qty: { type: "integer" }, day: { origin: "extra", looks_like: "date" } };
  const after = { qty: { type: "integer", invalid: 900 }, day: { origin: "extra", looks_like: "integer" } };
  expect(findingsOnLast(profiled([before, after])).map(({ change }) => change)).toEqual([
    { kind: "retyped", column: "qty", from: "integer", to: "other" },
    { kind: "retyped", column: "day", from: "date", to: "integer" },
  ]);
});

it("sees no change of type in decimals that happen to be whole", () => {
  const [before, after] = ["decimal", "integer"].map((looks_like) => ({ n: { origin: "extra", looks_like } }));
  expect(messages(before, after)).toEqual([]);
});

it("stops reporting a column that comes and goes", () => {
  const profiles = Array.from({ length: 12 }, (_, day) => named(day % 2 ? "id,coupon" : "id"));
  expect(alarms(profiled(profiles))).toEqual([1, 2, 3]);
});

it("reports a change once, but goes on blocking it until it is marked as expected", () => {
  const [first, second, third] = profiled(["id", "id,note", "id,note"].map(named));
  const blocking = { monitors: { schema: { action: "block" } } };
  expect(alarms([first, second, third])).toEqual([1]);
  expect(alarms([first, { ...second, published: false }, third], blocking)).toEqual([1, 2]);
  expect(alarms([first, { ...second, published: false, expected: ["schema"] }, third], blocking)).toEqual([1]);
});
