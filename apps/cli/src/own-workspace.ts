import { openWorkspace, peekWorkspace, type Workspace } from "@rowgate/api";
import { warn } from "./terminal/output.ts";

/** For the commands that administer a workspace, which a server does not let anyone do over HTTP. */
export function ownWorkspace({ create = false } = {}): Workspace {
  const workspace = (create ? openWorkspace : peekWorkspace)(process.env);
  if (process.env.ROWGATE_SERVER)
    warn(`this acts on ${workspace.home}, and not on $ROWGATE_SERVER: for that, run it on the server`);
  return workspace;
}
