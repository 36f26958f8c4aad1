// The deployment's regions, which are few and seldom change.
import type { Api } from "./api";
import { useLoad } from "./hooks";
import type { List, Region } from "./replies";

export function useRegions(api: Api) {
  const all = useLoad(() => api.get<List<Region>>("/v1/regions?limit=100"), []).data?.items ?? [];
  return { all, nameOf: (id: string | null) => all.find((region) => region.id === id)?.name ?? id };
}
