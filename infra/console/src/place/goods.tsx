// The forms of what a place sells: a restaurant's menu and a shop's assortment.
import type { Api } from "../api";
import { Field, Rows, useDraft } from "../form";
import { useTask } from "../hooks";
import { Action, Failure } from "../ui";
import type { PlaceProps } from "./page";

const newID = () => crypto.randomUUID().slice(0, 8);
const priced = (currency: string | null) => (currency ? `Price, ${currency}` : "Price");

export function Menu({ api, place }: PlaceProps) {
  const price = priced(place.currency);
  const grouped = useDraft().list("/option_groups").length > 0;
  const options = (at: string) => grouped && <Field at={`${at}/option_groups`} label="Option groups" list />;
  return (
    <>
      <Rows at="/categories" noun="category" blank={() => ({ id: newID(), items: [{ id: newID() }] })}>
        {(category) => (
          <>
            <Field at={`${category}/name`} label="Category" />
            <Rows at={`${category}/items`} noun="dish" blank={() => ({ id: newID() })}>
              {(dish) => (
                <>
                  <Field at={`${dish}/name`} label="Dish" />
                  <Field at={`${dish}/price`} label={price} size="narrow" />
                  {options(dish)}
                  <Description api={api} placeID={place.id} dish={dish} />
                </>
              )}
            </Rows>
          </>
        )}
      </Rows>
      <Rows at="/option_groups" noun="option group" blank={() => ({ options: [{ id: newID() }] })}>
        {(group) => (
          <>
            <Field at={`${group}/name`} label="Option group" />
            <Field at={`${group}/id`} label="ID" hint="Dishes list these, with commas." />
            <Field at={`${group}/min`} label="Fewest" size="narrow" />
            <Field at={`${group}/max`} label="Most" size="narrow" />
            <Rows at={`${group}/options`} noun="option" blank={() => ({ id: newID() })}>
              {(option) => (
                <>
                  <Field at={`${option}/name`} label="Option" />
                  <Field at={`${option}/price`} label={price} size="narrow" />
                  {options(option)}
                </>
              )}
            </Rows>
          </>
        )}
      </Rows>
    </>
  );
}

/** tidyMenu drops the spaces and the blanks that typing a list of IDs leaves. */
export function tidyMenu(menu: unknown): unknown {
  const tidy = (list: unknown[]) => list.map((id) => (typeof id === "string" ? id.trim() : id)).filter((id) => id !== "");
  return JSON.parse(JSON.stringify(menu), (key, value) => (key === "option_groups" && Array.isArray(value) ? tidy(value) : value));
}

function Description({ api, placeID, dish }: { api: Api; placeID: string; dish: string }) {
  const draft = useDraft();
  const task = useTask();
  const name = draft.get(`${dish}/name`);
  async function suggest() {
    const { description } = await api.send<{ description: string }>("POST", `/v1/places/${placeID}/dish-descriptions`, { name });
    // If a row has been removed meanwhile, the pointer names another dish, or none.
    if (draft.get(`${dish}/name`) === name) draft.set(`${dish}/description`, description);
  }
  return (
    <div class="fields whole">
      <Field at={`${dish}/description`} label="Description" />
      <Action task={task} work={suggest} off={!name}>{task.busy ? "Writing…" : "Suggest"}</Action>
      <Failure error={task.error} />
    </div>
  );
}

export function Assortment({ place }: PlaceProps) {
  return (
    <Rows at="/products" noun="product" blank={() => ({})}>
      {(product) => (
        <>
          <Field at={`${product}/sku`} label="SKU" size="narrow" />
          <Field at={`${product}/name`} label="Product" />
          <Field at={`${product}/price`} label={priced(place.currency)} size="narrow" />
          <Field at={`${product}/unit`} label="Unit" size="narrow" />
          <Field at={`${product}/barcode`} label="Barcode" />
        </>
      )}
    </Rows>
  );
}
