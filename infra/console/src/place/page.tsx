// One place: its blocks, what can be done with it, and what has happened to it.
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../api";
import { Field, Form, Notice } from "../form";
import { useLoad, useTask } from "../hooks";
import { useRegions } from "../regions";
import { blockNames, type Place, type State } from "../replies";
import { Action, Badge, capital, Failure, moment, Panel, Pending } from "../ui";
import { BlockRow } from "./block";
import { titles } from "./words";

export interface PlaceProps {
  api: Api;
  place: Place;
  reload(): Promise<void>;
}

export function PlacePage({ api, id, back }: { api: Api; id: string; back: string }) {
  const { data: place, error, reload } = useLoad(() => api.get<Place>(`/v1/places/${id}`), [], (now) => (now.processing ? 500 : 4000));
  const regions = useRegions(api);
  useEffect(() => void scrollTo(0, 0), []);
  const all = <a href={back}>‹ All places</a>;
  if (!place) return <>{all}<Pending error={error} /></>;
  const props = { api, place, reload };
  return (
    <>
      <div class="title">
        {all}
        <div class="row"><h2>{place.name || "No name yet"}</h2><Badge state={place.state} /></div>
        <p class="hint">{[capital(place.kind), regions.nameOf(place.region), place.time_zone, place.currency].filter(Boolean).join(" · ")}</p>
      </div>
      <Failure error={error} />
      {place.problems.map((fault) => <Notice finding={fault} />)}
      {place.warnings.map((fault) => <Notice finding={{ ...fault, warning: true }} />)}
      <div class="columns">
        <div class="blocks">{blockNames.filter((name) => name in place.lights).map((name) => <BlockRow key={name} name={name} {...props} />)}</div>
        <div class="stack">
          <Launch {...props} />
          <Rename {...props} />
          <Timeline place={place} />
        </div>
      </div>
    </>
  );
}

const standing: Record<State, [verb: string, words: string]> = {
  draft: ["launch", "The place needs a name."],
  candidate: ["launch", "The place is being set up."],
  onboarding: ["launch", "It can launch once every required block is ready."],
  ready: ["launch", "All is in place. Launch when you can take orders."],
  live: ["pause", "It takes orders during its opening hours."],
  paused: ["resume", "It takes no orders until it is resumed."],
  archived: ["resume", "It is filed away. The company can bring it back."],
};

function Launch({ api, place, reload }: PlaceProps) {
  const task = useTask();
  const act = (verb: string) => api.send("POST", `/v1/places/${place.id}/${verb}`).then(reload);
  const required = Object.values(place.blocks).filter((block) => block.required);
  const ready = required.filter((block) => block.status === "ready").length;
  const [verb, words] = standing[place.state];
  async function archive() {
    if (confirm(`Archive ${place.name}? Only the company can bring it back.`)) await act("archive");
  }
  return (
    <Panel title="Status" aside={<span class="hint">{ready} of {required.length} ready</span>}>
      <progress max={required.length} value={ready} aria-label="Required blocks that are ready" />
      <p role="status">{words}</p>
      <Failure error={task.error} />
      <div class="row">
        <Action task={task} primary={verb !== "pause"} off={verb === "launch" && (place.state !== "ready" || place.processing)} work={() => act(verb)}>{capital(verb)}</Action>
        {place.state !== "archived" && <Action task={task} work={archive}>Archive</Action>}
      </div>
    </Panel>
  );
}

/** Rename sends a draft under the place's own key, which only its source may do. */
function Rename({ api, place, reload }: PlaceProps) {
  if (api.staff === place.source.startsWith("partner:")) return null;
  const key = { external_id: place.external_id, source: api.staff ? place.source : undefined };
  return (
    <div class="panel inline">
      <Form value={{ name: place.name }} submit="Rename" onSubmit={({ name }) => api.send("POST", "/v1/places", { ...key, name }).then(reload)}>
        <Field at="/name" label="Name of the place" required />
      </Form>
    </div>
  );
}

function Timeline({ place }: { place: Place }) {
  const [whole, setWhole] = useState(false);
  const moments = place.timeline.toReversed();
  const shown = whole ? moments : moments.slice(0, 6);
  return (
    <Panel title="Timeline">
      <ol class="timeline">
        {shown.map(({ at, event, actor, block }) => (
          <li>
            {block ? `${titles[block]}: ${event.replace("block_", "")}` : <b>{capital(event)}</b>}
            <p class="hint"><time dateTime={at}>{moment(at)}</time> · {actor}</p>
          </li>
        ))}
      </ol>
      {shown.length < moments.length && <div class="row"><button onClick={() => setWhole(true)}>Show all {moments.length}</button></div>}
    </Panel>
  );
}
