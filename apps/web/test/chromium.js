import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

/** `$CHROMIUM`, else `chromium` on the path, else an installed Google Chrome. No browser is downloaded. */
export const LAUNCH = executablePath ? { executablePath } : { channel: "chrome" };
