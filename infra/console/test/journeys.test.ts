// What a courier, a partner and an operator do in the console, each on a stack of their own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { browse } from "./browser";
import { startStack, tiffin } from "./stack";

const markup = `<img src=x onerror=alert(1)> @{1+1}`;

type Scope = Page | Locator;
const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });
const see = (scope: Scope, text: string | RegExp) => scope.getByText(text).first().waitFor();
const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function fill(scope: Scope, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) await scope.getByLabel(label, { exact: true }).fill(value);
}

test("two couriers become friends, and one congratulates the other", async (t) => {
  const stack = await startStack(t);
  await stack.courier("ivan", { name: markup }, { privacy: "anonymous" });
  await stack.courier("mira", { name: "Mira" }, { privacy: "closed" });

  await browse(stack.url, async (page) => {
    const phone = panel(page, "Phone");
    const card = phone.locator(".screen");
    const tab = (name: string) => button(phone.getByRole("navigation"), name).click();
    async function enter(id: string, name: string) {
      await button(page, "Someone else").click();
      await fill(page, { "Courier ID": id, Name: name });
      await button(page, "Continue").click();
      await card.getByRole("heading", { name }).waitFor();
    }

    await enter("ivan", markup);
    await page.getByRole("radio", { name: "Open" }).click();
    await see(card, "open to all couriers");
    await fill(page, { "Telegram nick": "t.me/Ivan_Go" });
    await button(page, "Save").click();
    await see(card, /@ivan_go/i);

    await enter("mira", "Mira");
    await fill(page, { "Start of a nick": "iva" });
    await page.keyboard.press("Enter");
    await panel(page, "Find a courier").getByRole("button", { name: markup }).click();
    await button(card, "Follow").press("Enter");
    await see(card, "You follow this courier");

    await page.getByLabel("Acting as").selectOption({ label: markup });
    await card.getByRole("heading", { name: markup }).waitFor();
    await tab("Feed");
    await card.getByRole("button", { name: /Mira/ }).click();
    await button(card, "Follow back").click();
    await see(card, "You have asked to follow");

    await page.getByLabel("Acting as").selectOption({ label: "Mira" });
    await card.getByRole("heading", { name: "Mira" }).waitFor();
    await tab("People");
    await button(card, "Requests").click();
    await button(card, `Approve: ${markup}`).click();
    await see(card, "Nobody here");

    await panel(page, "Send an event").getByLabel("Courier").selectOption({ label: markup });
    await stack.settle(); // so that the event's push is the last to arrive
    await button(page, "Send event").click();
    await see(phone.locator(".push"), `${markup} reached level 7`);
    await tab("Feed");
    await button(card, "Congratulate").click();
    await see(card, "✓ Congratulated");
    await see(panel(page, "Latest pushes"), /Mira congratulate/);
    assert.equal(await page.locator("main img").count(), 0);
  });
});

test("a partner registers a place, fixes a bad block and launches", async (t) => {
  const model = createServer((_, response) => response.end(JSON.stringify({ output: { message: { role: "assistant", content: [{ text: "Slow-cooked lentils." }] } }, stopReason: "end_turn" })));
  await once(model.listen(0, "127.0.0.1"), "listening");
  t.after(() => model.close());
  const stack = await startStack(t, "--param", "DishModelId=made-up", "--bedrock", `http://127.0.0.1:${(model.address() as AddressInfo).port}`);

  await browse(`${stack.url}/#/partner`, async (page) => {
    async function block(name: string, edit: (form: Locator) => Promise<unknown>, light = "Ready") {
      const row = page.getByRole("group", { name, exact: true });
      if ((await row.getAttribute("open")) === null) await row.locator("summary").press("Enter");
      await edit(row);
      await button(row, "Save").click();
      await row.locator("summary").getByText(light).waitFor();
    }

    await fill(page, { Name: markup });
    await button(page, "Register").click();
    await page.getByRole("heading", { name: markup }).waitFor();

    await block("Address", (form) => fill(form, { "Street address": "1 Quay Lane", Latitude: "38.74", Longitude: "-9.15" }));
    await block("Contacts", (form) => fill(form, { "E-mail": "owner@example.com" }));
    await block("Legal entity", (form) => fill(form, { "Registered name": "Quay Lda", Country: "PT", "Tax ID": "500000000" }));
    await block("Opening hours", (form) => fill(form, { Hours: "Mo-Su 10:00-22:00" }));
    await block("Delivery zones", async (form) => {
      await form.locator(".leaflet-regions-pane path").waitFor();
      await button(form, "Draw a zone").click();
      await form.locator(".geoman-draw-cursor").waitFor();
      for (const [x, y] of [[300, 100], [480, 110], [400, 240], [300, 100]] as const) await form.getByRole("application").click({ position: { x, y } });
      await fill(form, { Zone: markup, "Fee, EUR": "2,50" });
    });
    await block("Menu", async (form) => {
      await button(form, "Add category").click();
      await fill(form, { Category: "Mains", Dish: "Dal", "Price, EUR": "8.505" });
      await button(form, "Suggest").click();
      await page.waitForFunction(() => document.querySelector<HTMLInputElement>("[name$=description]")?.value);
    }, "Needs fixing");

    assert.equal(await page.locator("[aria-invalid=true]").getAttribute("name"), "/categories/0/items/0/price");
    assert.ok(await button(page, "Launch").isDisabled());
    await block("Menu", (form) => fill(form, { "Price, EUR": "8.50" }));

    await page.getByText("Contract", { exact: true }).click();
    await page.getByRole("link", { name: "Open this place as an operator" }).click();
    await page.getByRole("heading", { name: "Operator" }).waitFor();
    await block("Contract", (form) => fill(form, { "Commission, %": "18.5" }).then(() => form.getByLabel("Signed").check()));
    await page.goBack();
    await page.getByRole("heading", { name: "Partner" }).waitFor();
    await button(page, "Launch").click();
    await see(page, "It takes orders");
    assert.equal(await page.locator("main img").count(), 0);

    // What is typed while a file is on its way is saved along with it.
    const photos = page.getByRole("group", { name: "Photos", exact: true });
    const buffer = await page.screenshot();
    const upload = (name: string) => photos.getByLabel("Upload a photo").setInputFiles({ name, mimeType: "image/png", buffer });
    await photos.locator("summary").click();
    await upload("first.png");
    await photos.getByRole("img").waitFor();
    await photos.locator("label[aria-disabled=false]").waitFor();
    await page.route(/_console\/files/, async (slow) => {
      await photos.locator("label[aria-disabled=true]").waitFor();
      await fill(photos, { Title: "The terrace" });
      await slow.continue();
    });
    await upload("second.png");
    await photos.getByRole("img").nth(1).waitFor();
  });

  const { items: [{ id }] } = await stack.staff("GET", "/v1/places?state=live");
  const { blocks } = await stack.staff("GET", `/v1/places/${id}`);
  const [dish] = blocks.menu.value.categories[0].items;
  assert.deepEqual([dish.price_minor, dish.description, blocks.zones.value.zones[0].fee_minor], [850, "Slow-cooked lentils.", 250]);
  assert.deepEqual(blocks.photos.input.map((photo: { title: string }) => photo.title), ["The terrace", "second.png"]);
});

// This one goes through `tiffin console`, as for a deployed stack, and at the width of a phone.
test("an operator imports a file and reads its report", async (t) => {
  const stack = await startStack(t);
  const url = await tiffin(t, ["console", "--api", stack.url], { TIFFIN_TOKEN: await stack.token("operator", "olga") });
  const csv = `ref,name,lat,lon\nA-1,Quay Kitchen,38.74,-9.15\nA-2,${markup},38.75,-9.14\n,No ID,38.7,-9.1\n`;

  await browse(url, async (page) => {
    await page.getByRole("link", { name: "Imports" }).click();
    await page.getByLabel("File", { exact: true }).setInputFiles({ name: "places.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
    await button(page, "Add column mapping").click();
    await fill(page, { "Its name in the file": "ref" });
    await button(page, "Import").click();

    const result = panel(page, "Result");
    await see(result, "Done");
    assert.deepEqual(await result.getByRole("definition").allInnerTexts(), ["3", "2", "0", "1"]);
    const [report] = await Promise.all([page.waitForEvent("download"), result.getByRole("link", { name: "Download the report" }).click()]);
    assert.match(await readFile(await report.path(), "utf8"), /row,code,message\r?\n(.*\n)*4,/);

    await page.getByRole("link", { name: "Places" }).click();
    await button(page, "Onboarding 2").click();
    await page.getByRole("link", { name: markup }).click();
    await see(panel(page, "Timeline"), "Onboarding");
  }, 390);
});
