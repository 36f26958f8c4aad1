// Standing in for the company's backends, which report what couriers do.
import { useState } from "preact/hooks";
import { type Api, hurry, type Person, Refusal } from "../api";
import { Field, Form, useDraft } from "../form";
import { keyOf } from "../identity";
import { Panel } from "../ui";

const types: [string, string][] = [
  ["level_up", "Reaches a level"],
  ["orders_milestone", "Reaches a number of orders"],
  ["slot_started", "Starts a slot"],
  ["referral_joined", "Brings in a courier"],
];

export function Events({ api, people, me, onSent }: { api: Api; people: Person[]; me: Person; onSent(): Promise<void> }) {
  const [sent, setSent] = useState(false);
  const other = people.find((person) => keyOf(person) !== keyOf(me)); // so that the push can come to this phone
  const blank = { who: keyOf(other ?? me), type: "level_up", data: { level: "7", count: "25" } };

  async function send({ who, type, data }: typeof blank) {
    setSent(false);
    const { unit, sub } = people.find((person) => keyOf(person) === who)!;
    const event = {
      id: crypto.randomUUID(),
      type,
      courier: { business_unit: unit, external_id: sub },
      occurred_at: new Date().toISOString(),
      data: { level_up: { level: Number(data.level) }, orders_milestone: { count: Number(data.count) } }[type],
    };
    await api.send("POST", "/v1/events", { events: [event] }).catch((error) => {
      if (error instanceof Refusal) for (const fault of error.faults) fault.pointer = fault.pointer.replace("/events/0", "");
      throw error;
    });
    await hurry();
    await onSent();
    setSent(true);
  }

  return (
    <Panel title="Send an event">
      <Form value={blank} submit="Send event" onSubmit={send} keep>
        <Field at="/who" label="Courier" options={people.map((person) => [keyOf(person), person.name])} />
        <div class="fields">
          <Field at="/type" label="Event" options={types} />
          <Amount />
        </div>
      </Form>
      <p class="hint" role="status">{sent && "Sent. "}The courier's friends hear of it, once per level, count or day.</p>
    </Panel>
  );
}

function Amount() {
  const type = useDraft().get("/type");
  if (type === "level_up") return <Field at="/data/level" label="Level" size="narrow" required />;
  return type === "orders_milestone" ? <Field at="/data/count" label="Orders" size="narrow" required /> : null;
}
