// Who the console acts as. Only the local stack lets it choose.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Api, company, config, local, type Person, type Role } from "./api";
import { Field, Form } from "./form";
import { useStored } from "./hooks";
import { useRegions } from "./regions";
import { capital, Panel } from "./ui";

export const keyOf = (person: Person) => JSON.stringify([person.unit, person.sub]);

interface Props {
  role: Role;
  title: string;
  lead: string;
  children(api: Api, people: Person[]): ComponentChildren;
}

/** As heads a view, and starts it afresh for each person who is picked. */
export function As({ role, title, lead, children }: Props) {
  const [added, setAdded] = useStored<Person[]>(`${role}.added`, []);
  const [picked, pick] = useStored(`${role}.picked`, "");
  const [adding, setAdding] = useState(false);

  const offered = config.people.filter((person) => person.scope === role);
  const standIn = { name: `A new ${role}`, scope: role, sub: `${role}-1`, unit: role === "courier" ? "local" : "" };
  const people = [...new Map([...(offered.length ? offered : [standIn]), ...added].map((person) => [keyOf(person), person])).values()];
  const person = people.find((one) => keyOf(one) === picked) ?? people[0]!;
  const api = useMemo(() => new Api(local ? person : undefined), [keyOf(person)]);

  function add(one: Person) {
    setAdded([...added, one]);
    pick(keyOf(one));
    setAdding(false);
  }

  return (
    <>
      <div class="heading">
        <div>
          <h1>{title}</h1>
          <p>{lead}</p>
        </div>
        {local && (
          <div class="row">
            <label for="person">Acting as</label>
            <select id="person" value={keyOf(person)} onChange={(event) => pick(event.currentTarget.value)}>
              {people.map((one) => <option value={keyOf(one)}>{one.name}</option>)}
            </select>
            <button aria-expanded={adding} onClick={() => setAdding(!adding)}>Someone else</button>
          </div>
        )}
      </div>
      {adding && <Newcomer role={role} onAdd={add} />}
      <div class="stack" key={keyOf(person)}>{children(api, people)}</div>
    </>
  );
}

interface Entry {
  external_id?: string;
  business_unit?: string;
  name?: string;
  region?: string;
}

function Newcomer({ role, onAdd }: { role: Role; onAdd(person: Person): void }) {
  const courier = role === "courier";
  const regions = useRegions(company).all;
  async function add(entry: Entry) {
    if (courier) await company.send("PUT", "/v1/couriers", entry);
    onAdd({ name: entry.name ?? entry.external_id!, scope: role, sub: entry.external_id!, unit: entry.business_unit ?? "" });
  }
  return (
    <Panel title={`Another ${role}`}>
      <Form<Entry> value={courier ? { business_unit: "local" } : {}} submit="Continue" onSubmit={add} keep>
        <div class="fields">
          <Field at="/external_id" label={`${capital(role)} ID`} hint="Any ID, new or known." required />
          {courier && <Field at="/business_unit" label="Business unit" required />}
          {courier && <Field at="/name" label="Name" />}
          {courier && <Field at="/region" label="Region" options={[["", "—"], ...regions.map((r): [string, string] => [r.id, r.name])]} />}
        </div>
      </Form>
    </Panel>
  );
}
