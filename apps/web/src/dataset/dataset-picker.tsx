import { useQuery } from "@tanstack/react-query";
import { datasetsQuery } from "../api/queries.ts";
import { Picker } from "../ui/controls.tsx";

interface Props {
  label?: string;
  none?: string;
  value: string | undefined;
  onChange: (name: string | undefined) => void;
}

export function DatasetPicker({ label = "Dataset", none = "All datasets", ...choice }: Props) {
  const names = useQuery(datasetsQuery).data?.map(({ name }) => name) ?? [];
  return <Picker label={label} none={none} options={names.sort().map((name) => [name, name])} {...choice} />;
}
