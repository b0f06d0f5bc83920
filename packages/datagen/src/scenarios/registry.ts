import type { Recipe } from "../batch.ts";
import type { ScenarioName } from "../choices.ts";
import { orders } from "./orders.ts";
import { payments } from "./payments.ts";
import { recipeOf } from "./scenario.ts";
import { shop } from "./shop.ts";
import { signups } from "./signups.ts";
import { tickets } from "./tickets.ts";

export const RECIPES: Record<ScenarioName, () => Recipe> = {
  orders: () => recipeOf(orders),
  payments: () => recipeOf(payments),
  tickets: () => recipeOf(tickets),
  shop: () => recipeOf(shop),
  signups: () => recipeOf(signups),
};
