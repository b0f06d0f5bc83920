import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";

interface Props {
  title: string;
  about: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The focus then goes back to where it was. */
export function Dialog({ title, about, onClose, children }: Props) {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid place-items-center overflow-y-auto bg-[#000]/45 p-4">
          <Radix.Content
            className="card flex w-full max-w-xl flex-col gap-4 p-5 shadow-xl outline-none"
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <div>
              <div className="flex items-start justify-between gap-4">
                <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
                <Radix.Close aria-label="Close" className="rounded-md p-1 text-muted hover:bg-wash">
                  <X />
                </Radix.Close>
              </div>
              <Radix.Description className="mt-1 text-muted">{about}</Radix.Description>
            </div>
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
