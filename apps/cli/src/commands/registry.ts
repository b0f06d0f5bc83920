// Every run loads each `command.ts`, so one declares flags and help, and imports its work only when it is called.

import { checkCommand } from "./check/command.ts";
import { generateCommand } from "./generate/command.ts";
import { gradeCommand } from "./grade/command.ts";
import { serveCommand } from "./serve/command.ts";

/** In the order of `rowgate --help`. */
export const COMMANDS = [checkCommand, serveCommand, generateCommand, gradeCommand];
