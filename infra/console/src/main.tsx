// The console's frame: one view for each kind of user.
import { render } from "preact";
import { Api, config, local, type Role } from "./api";
import { CourierView } from "./courier/view";
import { useRoute } from "./hooks";
import { OperatorView } from "./operator/view";
import { PartnerView } from "./partner";
import { capital, Tabs } from "./ui";
import "./style/base.css";
import "./style/controls.css";
import "./style/views.css";

const views = { courier: CourierView, partner: PartnerView, operator: OperatorView };
const roles = Object.keys(views) as Role[];

// A token whose scopes cannot be read is offered every view, and the API decides.
const granted = roles.filter((role) => (role === "operator" ? new Api().staff : config.scopes?.includes(role)));
const offered = granted.length > 0 ? granted : roles;

function Console() {
  const [first, ...route] = useRoute();
  const role = offered.find((one) => one === first) ?? offered[0]!;
  const View = views[role];
  return (
    <>
      <header class="top">
        <a class="brand" href="#/"><img src="/icon.svg" alt="" />Tiffin</a>
        <Tabs label="Views" under="#" current={role} tabs={offered.map((one) => [one, capital(one)])} />
        <span class="where">{local ? "Local stack" : config.api}</span>
      </header>
      <main><View route={route} /></main>
    </>
  );
}

render(<Console />, document.getElementById("app")!);
