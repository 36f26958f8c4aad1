// Draws every kind of card that the API sends with DivKit's own renderer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "@divkitframework/divkit/server";
import { type Courier, type Stack, startStack } from "./stack";

const lists = ["friends", "following", "followers", "requests", "blocks"];
const screens = ["/v1/feed?", "/v1/leaderboards/region?", "/v1/leaderboards/friends?", ...lists.map((kind) => `/v1/me/relations?kind=${kind}&`)];
const pageOf = (courier: Courier) => `/v1/profiles/${courier.id}?`;

/** draw returns a card's text. Any error or warning of DivKit's fails, as does a tap that it would ignore. */
async function draw(reader: Courier, path: string): Promise<string> {
  const json = await reader.call("GET", `${path}format=divkit`);
  JSON.stringify(json, (key, value) => {
    if (key === "actions") for (const action of value) assert.ok(action.log_id, `${path}: an action has no log_id`);
    return value;
  });
  const errors: unknown[] = [];
  const html = render({ id: "card", json, onError: ({ error }) => errors.push([error.message, error.additional]) });
  assert.deepEqual(errors, [], path);
  const text = html.replace(/<("[^"]*"|[^>"])*>/g, " ").replaceAll("&lt;", "<").replaceAll("&amp;", "&").replace(/\s+/g, " ");
  assert.doesNotMatch(text, /%!/, `${path}: a phrase does not fit its values`);
  return text;
}

/** inBothLanguages draws a card in each, and expects those words in it. */
async function inBothLanguages(reader: Courier, path: string, en: string, ru: string) {
  for (const [locale, words] of Object.entries({ en, ru })) {
    await reader.call("PATCH", "/v1/me", { locale });
    const text = await draw(reader, path);
    assert.ok(text.includes(words), `${path} lacks "${words}": ${text}`);
  }
}

async function publish(stack: Stack, orders: [sub: string, orders: number][]) {
  const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  const job = await stack.staff("POST", "/v1/imports", { kind: "stats", format: "csv" });
  const rows = orders.map(([sub, n]) => `local,${sub},harbour,${yesterday},${n}\n`);
  await fetch(job.upload_url, { method: "PUT", body: `business_unit,external_id,region,date,orders\n${rows.join("")}` });
  await stack.staff("POST", `/v1/imports/${job.id}/start`);
  await stack.settle();
  await stack.staff("POST", "/v1/leaderboards/rebuilds", {});
  await stack.settle();
}

test("empty cards", async (t) => {
  const stack = await startStack(t);
  const me = await stack.courier("newcomer", {}, { privacy: "anonymous" });
  for (const path of [pageOf(me), ...screens]) {
    const [en, ru] = path.includes("relations") ? ["Nobody here", "никого нет"] : [" yet", "пока нет"];
    await inBothLanguages(me, path, en, ru);
  }
});

test("an unknown format is refused", async (t) => {
  const stack = await startStack(t);
  const me = await stack.courier("newcomer");
  for (const path of [pageOf(me), ...screens]) await assert.rejects(me.call("GET", `${path}format=xml`), /: 400 .*format must be/);
});

test("full cards", async (t) => {
  const stack = await startStack(t);
  const odd = String.raw`<b>Ivan</b> @{1+1} a\b \@{x} 100%s`;
  const facts = { orders_total: 12345, level: 4, referrals: 2, photo_url: "https://photos.test/@{a}.png" };
  const me = await stack.courier("me", { name: "Mira", ...facts }, { privacy: "closed", telegram_nick: "mira_go" });
  const friend = await stack.courier("friend", { name: odd, ...facts });
  const asker = await stack.courier("asker", { name: String.raw`back\slash` });
  const closed = await stack.courier("closed", { name: "Closed" }, { privacy: "closed" });
  const blocked = await stack.courier("blocked", { name: odd });
  for (const [from, to] of [[friend, me], [me, friend], [asker, me], [me, closed]] as const) await from.call("PUT", `/v1/me/following/${to.id}`);
  await me.call("PUT", `/v1/me/blocks/${blocked.id}`);

  const event = (type: string, data?: object) => ({ id: type, type, data, courier: { business_unit: "local", external_id: "friend" }, occurred_at: new Date() });
  await stack.staff("POST", "/v1/events", { events: [event("slot_started"), event("level_up", { level: 5 }), event("orders_milestone", { count: 30 })] });
  const crowd = Array.from({ length: 30 }, (_, i): [string, number] => [`crowd-${i}`, 20 + i]);
  await publish(stack, [...crowd, ["friend", 10], ["me", 25]]);
  await publish(stack, [["friend", 90], ["asker", 80]]);
  const { items } = await me.call("GET", "/v1/feed");
  await me.call("POST", `/v1/feed/${items.find((item: { type: string }) => item.type === "level_up").id}/congratulations`);

  const region = "/v1/leaderboards/region?";
  const expected: [path: string, en: string, ru: string][] = [
    [pageOf(me), "12,345 All orders", "12 345 Все заказы"],
    [pageOf(friend), `${odd} You are friends`, `${odd} Вы друзья`],
    [pageOf(asker), String.raw`back\slash Asks to follow you`, "Принять"],
    [pageOf(closed), "This profile is closed", "закрытый профиль"],
    [region, `${odd} ▲ 31 90`, `${odd} ▲ 31 90`],
    [region, "Anonymous • • •", "Аноним • • •"],
    [region, "Mira You ▼ 2 25", "Mira Вы ▼ 2 25"],
    ["/v1/leaderboards/friends?", `${odd} 90`, "Mira Вы 25"],
    ["/v1/me/relations?kind=friends&", odd, odd],
    ["/v1/me/relations?kind=following&", `${odd} Unfollow`, "Отписаться"],
    ["/v1/me/relations?kind=followers&", `${odd} Remove`, "Удалить"],
    ["/v1/me/relations?kind=requests&", "Approve Decline", "Принять Отклонить"],
    ["/v1/me/relations?kind=blocks&", `${odd} Unblock`, "Разблокировать"],
    ["/v1/feed?", `${odd} reached level 5`, "Вы поздравили"],
    ["/v1/feed?limit=1&", "Show more", "Показать ещё"],
  ];
  for (const [path, en, ru] of expected) await t.test(`${path} ${en}`, () => inBothLanguages(me, path, en, ru));
});
