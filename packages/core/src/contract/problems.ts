import { LIMITS } from "../limits.ts";
import { describePlace, type Place, type Problem, RowgateError } from "../problem.ts";

/** Collects what is wrong with a contract, so that one reading shows it all. */
export class Problems {
  /** Keyed, since what an alias repeats is read once for each use. */
  private readonly found = new Map<string, Problem>();

  add(place: Place, message: string, hint?: string): undefined {
    if (this.found.size === LIMITS.contractProblems) {
      const more = { message: `there are more problems than these ${this.found.size}`, place: { file: place.file } };
      throw new RowgateError([...this.inOrder(), more]);
    }
    this.found.set(`${describePlace(place)} ${message}`, { message, hint, place });
  }

  /** Runs a step that may throw a `RowgateError`, and keeps that as a problem instead. */
  attempt<T>(place: Place | ((error: RowgateError) => Place), step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof RowgateError) || error.problems[0].place) throw error;
      const [{ message, hint }] = error.problems;
      return this.add(typeof place === "function" ? place(error) : place, message, hint);
    }
  }

  get none(): boolean {
    return this.found.size === 0;
  }

  throwIfAny(): void {
    if (!this.none) throw new RowgateError(this.inOrder());
  }

  private inOrder(): Problem[] {
    return [...this.found.values()].sort(
      ({ place: a }, { place: b }) => (a?.line ?? 0) - (b?.line ?? 0) || (a?.column ?? 0) - (b?.column ?? 0),
    );
  }
}
