import { Screen } from "../ui/screen.tsx";
import { Empty } from "../ui/states.tsx";

export default function NotFound() {
  return (
    <Screen title="No such page">
      <Empty card title="Nothing is at this address">
        Check it for a typing mistake, or choose a screen from the navigation.
      </Empty>
    </Screen>
  );
}
