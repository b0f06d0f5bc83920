import { grouped } from "@rowgate/core";
import { LIMITS } from "./limits.ts";

/** What a learner's code has printed, up to a limit. */
export class Output {
  private printed = "";

  /** False once there is no room for more. */
  print(line: string): boolean {
    this.printed = `${this.printed}${line}\n`.slice(0, LIMITS.outputCharacters + 1);
    return this.printed.length <= LIMITS.outputCharacters;
  }

  toString(): string {
    const most = LIMITS.outputCharacters;
    if (this.printed.length <= most) return this.printed;
    return `${this.printed.slice(0, most)}\n… Only the first ${grouped(most)} characters are shown.\n`;
  }
}
