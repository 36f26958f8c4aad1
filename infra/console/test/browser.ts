// Headless Chromium, in which any error of a page fails the test.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Page } from "playwright-core";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, "Install Chromium, or name its program in CHROMIUM.");
  return found;
}

export async function browse(url: string, journey: (page: Page) => Promise<void>, width = 1280) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    const errors: string[] = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(String(error.stack)));
    // Breaches of the content security policy come here. So do the API's refusals, which journeys provoke.
    page.on("console", (line) => line.type() === "error" && !/status of 4\d\d/.test(line.text()) && errors.push(line.text()));
    await page.goto(url);
    await journey(page).catch(async (error) => {
      throw new Error(`${error.stack}\n${errors.join("\n")}\nThe page says:\n${await page.innerText("body")}`);
    });
    assert.deepEqual(errors, []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
  } finally {
    await browser.close();
  }
}
