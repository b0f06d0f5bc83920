import clsx from "clsx";
import { Download, FileUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

type OnFile = (file: File) => void;

export function FileButton({
  onFile,
  className,
  children,
}: {
  onFile: OnFile;
  className?: string;
  children: ReactNode;
}) {
  return (
    <label className={clsx("button relative cursor-pointer", className)}>
      {children}
      <input
        type="file"
        className="sr-only"
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // The same file may be chosen again, once it is mended.
          target.value = "";
        }}
      />
    </label>
  );
}

/** Takes a file that is dropped anywhere on the page, and says whether one is being held over it. */
export function useDrop(onFile: OnFile): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        setOver(type === "dragover");
        if (type === "drop") onFile(event.dataTransfer.files[0]);
      };
      addEventListener(type, handle, { signal: stop.signal, capture: true });
    }
    return () => stop.abort();
  }, [onFile]);
  return isOver;
}

export function DropZone({ onFile, isOver }: { onFile: OnFile; isOver: boolean }) {
  return (
    <div
      className={clsx(
        "card flex flex-col items-center gap-1 border-dashed px-4 py-24 text-center",
        isOver ? "border-accent bg-accent/5" : "border-edge",
      )}
    >
      <FileUp className="mb-3 size-8 text-accent" strokeWidth={1.5} />
      <p className="font-semibold text-base">Drop a file here</p>
      <p className="max-w-sm text-muted">
        CSV, TSV, JSON Lines or JSON. You get a contract to start from, and see the split as you edit it.
      </p>
      <FileButton onFile={onFile} className="button-primary mt-4">
        Choose a file
      </FileButton>
    </div>
  );
}

/** An address for a file that is in memory, for as long as it is shown. */
export function useAddress(blob: Blob): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(blob);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  return address;
}

export function DownloadButton({ blob, name, children }: { blob: Blob; name: string; children: string }) {
  return (
    <a href={useAddress(blob)} download={name} className="button">
      <Download /> {children}
    </a>
  );
}
