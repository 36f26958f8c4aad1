// A courier's phone, and the levers around it.
import { useState } from "preact/hooks";
import { type Api, company, local, type Person } from "../api";
import { useLoad } from "../hooks";
import { As } from "../identity";
import type { Me } from "../replies";
import { Pending } from "../ui";
import { Events } from "./events";
import { Phone, profilePath, useScreens } from "./phone";
import { Banner, Pushes, usePushes } from "./pushes";
import { Search } from "./search";
import { Settings } from "./settings";

export function CourierView() {
  return (
    <As role="courier" title="Courier" lead="The app's screens, drawn by DivKit from the cards that the API sends.">
      {(api, people) => <Desk api={api} people={people} />}
    </As>
  );
}

function Desk({ api, people }: { api: Api; people: Person[] }) {
  const me = useLoad(() => api.get<Me>("/v1/me"), []);
  return me.data ? <Courier api={api} people={people} me={me.data} reloadMe={me.reload} /> : <Pending error={me.error} />;
}

function Courier({ api, people, me, reloadMe }: { api: Api; people: Person[]; me: Me; reloadMe(): Promise<void> }) {
  const screens = useScreens(profilePath(me.id));
  const pushes = usePushes();
  const [edition, setEdition] = useState(0);
  const refresh = () => setEdition((n) => n + 1);
  const mine = pushes.data?.filter((push) => push.profile_id === me.id);
  return (
    <div class="courier">
      <Phone api={api} me={me} screens={screens} edition={edition}>
        {mine && <Banner pushes={mine} onArrive={refresh} onOpen={screens.follow} />}
      </Phone>
      <div class="stack">
        <Settings api={api} me={me} onChange={() => reloadMe().then(refresh)} />
        <Search api={api} onOpen={(id) => screens.open(profilePath(id))} />
      </div>
      {local && (
        <div class="stack">
          <Events api={company} people={people} me={api.person!} onSent={() => pushes.reload().then(refresh)} />
          <Pushes pushes={pushes.data ?? []} people={people} />
        </div>
      )}
    </div>
  );
}
