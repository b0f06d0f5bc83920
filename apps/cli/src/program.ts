import { Command, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { withoutSecrets } from "@rowgate/connectors/address";
import manifest from "../../../package.json" with { type: "json" };
import { printableLines } from "./terminal/printable.ts";

/** Commander quotes a faulty argument, which may hold a password. */
const URL_IN_TEXT = /\b[a-z][a-z\d+]+:\/\/\S*(?=')/gi;

const FIRST_STEPS = `
Start with a file of your own:
  $ rowgate infer orders.csv --out orders.yaml
  $ rowgate check orders.csv --contract orders.yaml
  $ rowgate serve

Run \`rowgate <command> --help\` for a command's flags and examples.`;

export function createProgram(commands: readonly CommandUnknownOpts[]): Command {
  const program = new Command("rowgate")
    .description("Gate each batch of data against a contract: publish the clean rows, quarantine the rest.")
    .version(manifest.version)
    .commandsGroup("Help:")
    .helpCommand(true)
    .addHelpText("after", FIRST_STEPS)
    .enablePositionalOptions();
  for (const command of commands) program.addCommand(command);
  leaveFailuresToUs(program, "rowgate");
  return program;
}

/** Commander exits with 1 on a bad flag, and a command that is added whole inherits no settings. */
function leaveFailuresToUs(command: CommandUnknownOpts, path: string): void {
  command
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printableLines(text.replace(URL_IN_TEXT, withoutSecrets))) })
    .showHelpAfterError(`  Run \`${path} --help\` for the flags and examples.`);
  for (const child of command.commands) leaveFailuresToUs(child, `${path} ${child.name()}`);
}
