import picocolors from "picocolors";

export type Colours = ReturnType<typeof picocolors.createColors>;

/** Only a terminal gets colour, and not with `NO_COLOR` set. */
export function coloursOf(stream: NodeJS.WriteStream): Colours {
  return picocolors.createColors(Boolean(stream.isTTY) && stream.hasColors());
}
