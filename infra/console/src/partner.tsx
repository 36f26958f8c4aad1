// A partner's places, and the form that registers one.
import { useState } from "preact/hooks";
import type { Api } from "./api";
import { Field, Form } from "./form";
import { As } from "./identity";
import { PlaceList } from "./place/list";
import { PlacePage } from "./place/page";
import { Panel } from "./ui";

export function PartnerView({ route: [, id] }: { route: string[] }) {
  return (
    <As role="partner" title="Partner" lead="Take a restaurant or a shop from a name to its first order.">
      {(api) =>
        id ? (
          <PlacePage key={id} api={api} id={id} back="#/partner" />
        ) : (
          <div class="columns">
            <Panel title="Your places"><PlaceList api={api} under="#/partner" filter={{}} empty="You have no places yet. Register the first." /></Panel>
            <Register api={api} />
          </div>
        )
      }
    </As>
  );
}

function Register({ api }: { api: Api }) {
  // One key for the life of the form, so that sending it twice makes one place.
  const [key] = useState(() => crypto.randomUUID());
  async function register(draft: object) {
    const source = api.staff ? "console" : undefined; // a partner's is implied
    const { id } = await api.send<{ id: string }>("POST", "/v1/places", { ...draft, source, external_id: key });
    location.hash = `#/partner/places/${id}`;
  }
  return (
    <Panel title="Register a place">
      <Form value={{ kind: "restaurant" }} submit="Register" onSubmit={register} keep>
        <Field at="/name" label="Name" hint="All else can follow, in any order." required />
        <Field at="/kind" label="Kind" options={[["restaurant", "Restaurant"], ["shop", "Shop"]]} />
      </Form>
    </Panel>
  );
}
