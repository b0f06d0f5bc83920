// Columns that another determines, as a zip code does a city.

import { counted } from "../wording.ts";
import { type Field, neighbours } from "./field.ts";
import type { KeyProposal } from "./proposal.ts";
import { isSlipOf } from "./sets.ts";
import { ABSENT, percent } from "./tally.ts";

const NEIGHBOURS = 32;
const FEWEST_GROUPS = 5;

/** A column that may determine others, and the rows of each of its values that repeats. */
interface Grouping {
  field: Field;
  groups: number[][];
  /** Whether it names a thing, as an id does and a city does not: two cities may share a name. */
  identifies: boolean;
}

interface Votes {
  /** The votes beyond each group's first, and those of them that are for its leading value. */
  cast: number;
  agreeing: number;
  groups: number;
  /** Pairs of an outvoted value and its group's majority. */
  outvoted: [number, number][];
  /** The rows that lack a value which most of their group agree on. */
  recoverable: number;
  /** The values that lead some group. */
  leaders: Set<number>;
}

function groupingOf(field: Field, isCoded: boolean): Grouping | undefined {
  const identifies = isCoded || field.hints("key", "code", "serial");
  if (field.type !== "string" && !(field.type === "integer" && identifies)) return undefined;
  if (field.pii && !identifies) return undefined;
  const groups = field.counts.filter((count) => count > 1).map((): number[] => []);
  for (const [row, id] of field.ids.entries()) if (id !== ABSENT) groups[id]?.push(row);
  const voters = groups.reduce((sum, { length }) => sum + (length > 2 ? length : 0), 0);
  return groups.length >= FEWEST_GROUPS && voters >= 0.3 * field.rows ? { field, groups, identifies } : undefined;
}

/** Gives up as soon as the two are plainly unrelated. `tally` is all zeros, before and after. */
function countVotes({ groups }: Grouping, { ids }: Field, tally: Int32Array): Votes | undefined {
  const votes: Votes = { cast: 0, agreeing: 0, groups: 0, outvoted: [], recoverable: 0, leaders: new Set() };
  for (const rows of groups) {
    let [size, leader] = [0, ABSENT];
    for (const row of rows) {
      if (ids[row] === ABSENT) continue;
      size++;
      if (++tally[ids[row]] > (tally[leader] ?? 0)) leader = ids[row];
    }
    if (size === 0) continue;
    const most = tally[leader];
    for (const row of rows) if (ids[row] !== ABSENT) tally[ids[row]] = 0;
    votes.cast += size - 1;
    votes.agreeing += most - 1;
    if (size > 1) votes.groups++;
    if (votes.cast > 100 && votes.groups > 1 && votes.agreeing < 0.5 * votes.cast) return undefined;
    if (most * 2 <= size) continue;
    votes.leaders.add(leader);
    votes.recoverable += rows.length - size;
    for (const row of rows) if (ids[row] !== ABSENT && ids[row] !== leader) votes.outvoted.push([ids[row], leader]);
  }
  return votes;
}

/** How much of a group must agree. Where a name is not an id, only slips of the pen are taken for dirt. */
function isDependency({ identifies }: Grouping, field: Field, votes: Votes): boolean {
  const { cast, agreeing, groups, outvoted, leaders } = votes;
  const chance = field.counts[0] / field.present;
  const agreement = agreeing / cast;
  if (groups < (identifies ? 1 : 2) * FEWEST_GROUPS || cast < 20 || leaders.size < 2 || agreement < 0.75) return false;
  // Many rows of one group with another group's value are a real overlap, as of a district that spans two counties.
  const borrowed = outvoted.filter(([loser]) => leaders.has(loser));
  const pairs = new Set(borrowed.map(String)).size;
  // Among many values, slips would hardly ever confuse the same two again.
  const isRecurring = borrowed.length > (pairs >= 10 && leaders.size > pairs ? 1.25 : 3) * pairs;
  if (borrowed.length * 2 > outvoted.length && isRecurring) return false;
  const isLarge = cast >= 10 * groups;
  const tried = outvoted.slice(0, 50);
  const slips = tried.filter(
    ([loser, winner]) => !leaders.has(loser) && isSlipOf(field.values[loser], field.values[winner]),
  );
  // Where one value is nearly everywhere, any groups agree, and only slips that lead no group tell of a dependency.
  if (1 - agreement > 0.3 * (1 - chance) || chance > 0.95) {
    return identifies && isLarge && agreement >= 0.95 && slips.length >= Math.max(5, tried.length);
  }
  if (identifies) return agreement >= 0.9 || (chance < 0.1 && isLarge);
  return agreement >= 0.9 && slips.length >= 0.6 * tried.length;
}

export function proposeDependencies(fields: readonly Field[], isCoded: (field: Field) => boolean): KeyProposal[] {
  const groupings = fields.map((field) => groupingOf(field, isCoded(field)));
  return fields.flatMap((field, index) => {
    if (field.type === "json" || field.values.length < 2 || field.values.length > 0.9 * field.present) return [];
    const tally = new Int32Array(field.values.length);
    const found = neighbours(groupings, index, NEIGHBOURS).flatMap((grouping) => {
      // An id is what others follow from. Two things of one name would otherwise be taken for one.
      if (!grouping || (field.hints("key", "serial") && !grouping.field.hints("key", "serial"))) return [];
      const votes = countVotes(grouping, field, tally);
      return votes && isDependency(grouping, field, votes)
        ? [{ grouping, votes, merit: meritOf(grouping, votes) }]
        : [];
    });
    const [best] = found.sort((a, b) => b.merit - a.merit);
    return best ? proposalsFor(field, best.grouping.field, best.votes) : [];
  });
}

/** An id is preferred, and then the column that explains the most rows with the fewest exceptions. */
function meritOf({ identifies, field }: Grouping, { cast, agreeing }: Votes): number {
  return (
    (agreeing - 5 * (cast - agreeing)) / field.rows +
    (field.hints("key", "serial") ? 0.3 : identifies && !field.pii ? 0.15 : 0)
  );
}

function proposalsFor(field: Field, { name }: Field, votes: Votes): KeyProposal[] {
  const { cast, agreeing, groups, recoverable, outvoted, leaders } = votes;
  const strays = new Set(outvoted.flatMap(([loser]) => (leaders.has(loser) ? [] : [field.values[loser]])));
  const evidence = `${percent(agreeing, cast)} agree, in ${counted(groups, "group")}`;
  const tolerance = 2 * (1 - agreeing / cast) + 5 / cast;
  const dependency = { field, key: "determined_by", value: name, evidence, tolerance, strays };
  // A value that other rows of the same group have is not optional. It was lost.
  const missing = field.rows - field.present;
  if (missing === 0 || missing > 0.4 * field.rows || recoverable < 0.8 * missing) return [dependency];
  const lost = `where it is missing, other rows with the same ${name} mostly have it`;
  return [{ field, key: "required", value: true, evidence: lost, tolerance: (2 * missing) / field.rows }, dependency];
}
