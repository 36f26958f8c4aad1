// What a courier chooses for themselves.
import type { Api } from "../api";
import { Field, Form } from "../form";
import { useTask } from "../hooks";
import type { Me } from "../replies";
import { capital, Failure, Panel } from "../ui";

const modes: Record<Me["privacy"], string> = {
  anonymous: "Nobody sees you, and you cannot follow anyone.",
  closed: "You approve followers, and only friends see your results.",
  open: "Any courier can find you and see your results.",
};

const night = { from: "22:00", to: "08:00" };

export function Settings({ api, me, onChange }: { api: Api; me: Me; onChange(): Promise<void> }) {
  const task = useTask();
  const patch = (settings: Partial<Me>) => api.send("PATCH", "/v1/me", settings).then(onChange);
  const change = (settings: Partial<Me>) => task.run(() => patch(settings));
  const quiet = me.quiet_hours ?? night;
  return (
    <Panel title="Settings">
      <Choice label="Privacy" value={me.privacy} onChange={(privacy) => change({ privacy })}
        options={(["anonymous", "closed", "open"] as const).map((mode) => [mode, capital(mode)])} />
      <p class="hint">{modes[me.privacy]}</p>
      <Choice label="Language" value={me.locale} onChange={(locale) => change({ locale })} options={[["en", "English"], ["ru", "Русский"]]} />
      <Choice label="Quiet hours" value={me.quiet_hours ? "on" : "off"} onChange={(to) => change({ quiet_hours: to === "on" ? night : null })}
        options={[["on", `${quiet.from}–${quiet.to}`], ["off", "Off"]]} />
      <Failure error={task.error} />
      <div class="inline">
        <Form value={{ telegram_nick: me.telegram_nick }} submit="Save" onSubmit={(sent) => patch({ telegram_nick: sent.telegram_nick ?? null })}>
          <Field at="/telegram_nick" label="Telegram nick" />
        </Form>
      </div>
    </Panel>
  );
}

function Choice<T extends string>(props: { label: string; value: T; options: [value: T, name: string][]; onChange(value: T): void }) {
  return (
    <fieldset class="choice">
      <legend>{props.label}</legend>
      <div>
        {props.options.map(([value, name]) => (
          <label>
            <input type="radio" name={props.label} checked={value === props.value} onChange={() => props.onChange(value)} />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
