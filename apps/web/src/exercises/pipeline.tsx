import type { Lesson } from "@rowgate/api/exercises";
import { X } from "lucide-react";
import { useState } from "react";
import { Picker } from "../ui/controls.tsx";
import { PipelineCanvas } from "./pipeline-canvas.tsx";
import { readWires, type Wire, wireName, writeWires } from "./wires.ts";

interface Props {
  steps: Lesson["steps"];
  source: string;
  onChange: (source: string) => void;
}

/** The list below the canvas does all that it does, by keyboard or on a phone. */
export function PipelineEditor({ steps, source, onChange }: Props) {
  const wires = readWires(source);
  const [{ from, to }, setPlanned] = useState<Partial<Wire>>({});
  const add = (wire: Wire) => onChange(writeWires([...wires, wire]));
  const outputs = steps.flatMap(({ name, outputs }) => outputs.map((output) => `${name}.${output}`));
  const optionsOf = (names: string[]) => names.map((name): [string, string] => [name, name]);
  return (
    <>
      <div className="h-90 bg-page max-sm:h-52">
        <PipelineCanvas steps={steps} wires={wires} onWire={add} />
      </div>
      <div className="flex flex-col gap-3 border-t p-4">
        <p className="text-muted text-xs">
          Drag from the dot of an output to the dot on the left of a step, or choose both here.
        </p>
        <div className="flex flex-wrap items-center gap-2">
          <Picker
            label="From"
            none="From an output"
            options={optionsOf(outputs)}
            value={from}
            onChange={(from) => setPlanned({ from, to })}
          />
          <Picker
            label="To"
            none="To a step"
            options={optionsOf(steps.slice(1).map(({ name }) => name))}
            value={to}
            onChange={(to) => setPlanned({ from, to })}
          />
          <button
            type="button"
            className="button"
            disabled={!from || !to}
            onClick={() => from && to && add({ from, to })}
          >
            Add the wire
          </button>
        </div>
        <ul aria-label="Wires" className="flex flex-wrap gap-2 empty:hidden">
          {wires.map((wire) => (
            <li key={wireName(wire)} className="flex items-center gap-1 rounded-lg bg-wash pl-2.5 font-mono text-xs">
              {wireName(wire)}
              <button
                type="button"
                aria-label={`Remove ${wireName(wire)}`}
                className="rounded-lg p-1.5 text-muted hover:bg-line"
                onClick={() => onChange(writeWires(wires.filter((other) => other !== wire)))}
              >
                <X />
              </button>
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}
