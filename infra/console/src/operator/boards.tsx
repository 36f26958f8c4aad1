// The published versions of the leaderboard.
import type { Api } from "../api";
import { useLoad, useTask } from "../hooks";
import type { Rebuilds } from "../replies";
import { Action, count, Failure, moment, Panel, Pending, Table } from "../ui";

const path = "/v1/leaderboards/rebuilds";

export function Boards({ api }: { api: Api }) {
  const { data, error, reload } = useLoad(() => api.get<Rebuilds>(path), [], (now) => (now.running || now.queued.length > 0 ? 700 : 5000));
  const task = useTask();
  if (!data) return <Pending error={error} />;
  const rebuild = <Action task={task} primary work={() => api.send("POST", path, {}).then(reload)}>Rebuild now</Action>;
  return (
    <Panel title="Published weeks" aside={rebuild}>
      <p role="status">
        {data.queued.length > 0 ? `Building ${data.queued.join(", ")}…`
          : data.new_input.length > 0 ? `There are new statistics for ${data.new_input.join(", ")}. The daily rebuild will publish them.`
          : "All imported statistics are published."}
      </p>
      <Failure error={task.error ?? error} />
      {data.published.length === 0 ? <p class="empty">Nothing is published yet. Import statistics, then rebuild.</p> : (
        <Table heads={["Week", "Version", "Couriers", "Built"]}>
          {data.published.map((board) => (
            <tr><td><b>{board.week}</b></td><td>{board.version}</td><td>{count(board.couriers)}</td><td>{moment(board.built_at)}</td></tr>
          ))}
        </Table>
      )}
    </Panel>
  );
}
