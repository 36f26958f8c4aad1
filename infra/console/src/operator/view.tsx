// What the company's people watch and run.
import { As } from "../identity";
import { PlacePage } from "../place/page";
import { Tabs } from "../ui";
import { Boards } from "./boards";
import { Imports } from "./imports";
import { Onboarding } from "./onboarding";

export function OperatorView({ route: [tab = "places", id] }: { route: string[] }) {
  return (
    <As role="operator" title="Operator" lead="See where places are stuck, import files and publish leaderboards.">
      {(api) => (
        <>
          <Tabs label="Operator" under="#/operator" current={tab} tabs={[["places", "Places"], ["imports", "Imports"], ["boards", "Leaderboards"]]} />
          {tab === "imports" ? <Imports api={api} id={id} />
            : tab === "boards" ? <Boards api={api} />
            : id ? <PlacePage key={id} api={api} id={id} back="#/operator" />
            : <Onboarding api={api} />}
        </>
      )}
    </As>
  );
}
