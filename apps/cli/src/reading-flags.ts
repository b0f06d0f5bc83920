// How a source is read, for the commands that take one as `check` does.

import { Option } from "@commander-js/extra-typings";
import { FORMATS } from "@rowgate/core";
import { delimiter, nonEmpty } from "./flags.ts";

export const formatOption = () =>
  new Option("--format <format>", "the source's format, if its name does not say").choices(FORMATS);

export const delimiterOption = () =>
  new Option("--delimiter <character>", "the separator, such as ';' or tab (default: found from the header)").argParser(
    delimiter,
  );

export const whereOption = () =>
  new Option("--where <condition>", "which rows of a source table to read, in its SQL").argParser(nonEmpty);

export const encodingOption = () =>
  new Option("--encoding <name>", "the source's encoding, such as windows-1252 (default: UTF-8)").argParser(nonEmpty);
