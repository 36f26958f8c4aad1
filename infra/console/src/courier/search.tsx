// Finding open profiles by Telegram nick.
import { useState } from "preact/hooks";
import type { Api } from "../api";
import { Field, Form } from "../form";
import type { List, Me } from "../replies";
import { Panel } from "../ui";

type Found = Pick<Me, "id" | "name" | "telegram_nick">;

export function Search({ api, onOpen }: { api: Api; onOpen(id: string): void }) {
  const [found, setFound] = useState<List<Found>>();
  async function search({ nick = "" }: { nick?: string }) {
    setFound(undefined);
    setFound(await api.get<List<Found>>(`/v1/profiles?${new URLSearchParams({ nick })}`));
  }
  function open(id: string) {
    onOpen(id);
    document.querySelector<HTMLElement>(".screen")?.focus(); // on a narrow page the phone is out of sight
  }
  return (
    <Panel title="Find a courier">
      <div class="inline">
        <Form value={{}} submit="Search" onSubmit={search} keep><Field at="/nick" label="Start of a nick" /></Form>
      </div>
      <ul class="list" aria-live="polite">
        {found?.items.map((one) => (
          <li><button class="quiet" onClick={() => open(one.id)}>{one.name ?? "A courier"} <span class="hint">@{one.telegram_nick}</span></button></li>
        ))}
        {found?.items.length === 0 && <li class="hint">No open profile has such a nick.</li>}
        {found?.next_cursor && <li class="hint">There are more. Type more of the nick.</li>}
      </ul>
    </Panel>
  );
}
