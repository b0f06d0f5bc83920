import { checkCommand } from "../commands/check/command.ts";
import { main } from "../main.ts";

main([checkCommand]);
