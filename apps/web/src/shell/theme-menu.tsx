import { Check, SunMoon } from "lucide-react";
import { useTheme } from "next-themes";
import { DropdownMenu } from "radix-ui";
import { capitalized } from "../ui/format.ts";

export function ThemeMenu() {
  const { theme, themes, setTheme } = useTheme();
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>
        <SunMoon />
        <span className="max-md:sr-only">Theme</span>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="start" collisionPadding={8} className="menu">
          <DropdownMenu.RadioGroup value={theme} onValueChange={setTheme}>
            {themes.map((name) => (
              <DropdownMenu.RadioItem key={name} value={name} className="menu-item">
                {capitalized(name)}
                <DropdownMenu.ItemIndicator>
                  <Check />
                </DropdownMenu.ItemIndicator>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
