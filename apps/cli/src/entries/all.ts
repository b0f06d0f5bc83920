import { COMMANDS } from "../commands/registry.ts";
import { main } from "../main.ts";

main(COMMANDS);
