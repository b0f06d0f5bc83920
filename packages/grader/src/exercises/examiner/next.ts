import type { ChildProcess } from "node:child_process";

/** A process's next message, or how it ended instead. */
export function next<Message>(child: ChildProcess): Promise<{ message: Message } | { ended: string }> {
  return new Promise((resolve, reject) => {
    child.removeAllListeners("message").removeAllListeners("close").removeAllListeners("error");
    child.once("message", (message: Message) => resolve({ message }));
    child.once("close", (status, signal) => resolve({ ended: signal ?? `status ${status}` }));
    child.once("error", reject);
  });
}
