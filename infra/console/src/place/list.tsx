// A table of places, a page at a time.
import { useState } from "preact/hooks";
import type { Api } from "../api";
import { useLoad } from "../hooks";
import { useRegions } from "../regions";
import type { List, PlaceSummary } from "../replies";
import { Badge, capital, Failure, Light, Pending, Table } from "../ui";
import { titles } from "./words";

interface Props {
  api: Api;
  /** The address of the view whose pages the names link to. */
  under: string;
  filter: Record<string, string>;
  empty: string;
}

export function PlaceList({ api, under, filter, empty }: Props) {
  const [cursors, setCursors] = useState<string[]>([]);
  const query = new URLSearchParams({ ...filter, limit: "12", cursor: cursors.at(-1) ?? "" });
  const { data, error } = useLoad(() => api.get<List<PlaceSummary>>(`/v1/places?${query}`), [`${query}`], () => 5000);
  const regions = useRegions(api);
  if (!data) return <Pending error={error} />;
  return (
    <>
      <Failure error={error} />
      {data.items.length === 0 ? <p class="empty">{empty}</p> : (
        <Table heads={["Place", "State", "Held back by"]}>
          {data.items.map((place) => (
            <tr key={place.id} class="place">
              <td>
                <a href={`${under}/places/${place.id}`}>{place.name || "No name yet"}</a>
                <p class="hint">{[capital(place.kind), regions.nameOf(place.region), api.staff && place.source].filter(Boolean).join(" · ")}</p>
              </td>
              <td><Badge state={place.state} /></td>
              <td><div class="row">{place.blocked_by.map((block) => <Light status={place.lights[block] ?? "missing"} label={titles[block]} />)}</div></td>
            </tr>
          ))}
        </Table>
      )}
      <div class="row">
        {cursors.length > 0 && <button onClick={() => setCursors(cursors.slice(0, -1))}>Previous</button>}
        {data.next_cursor && <button onClick={() => setCursors([...new Set([...cursors, data.next_cursor!])])}>Next</button>}
      </div>
    </>
  );
}
