// Gives the outputs to what will read them: the page to Chromium, the trees to dot, and the trace to a JSON parser.
// .ci/js runs it, with MORPHIC_JS and PEBBLE naming the interpreters.
/* global document, getComputedStyle, requestAnimationFrame */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)("playwright-core"); // Only `require` looks in NODE_PATH.
const scratch = mkdtempSync(join(tmpdir(), "explorer-"));
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const example = (name) => join(import.meta.dirname, "programs", name);
const output = (name) => new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(join(scratch, name)));

function writeScript(name, text) {
  writeFileSync(join(scratch, name), text);
  return name;
}

function record(program) {
  const interpreter = program.endsWith(".peb") ? process.env.PEBBLE : process.env.MORPHIC_JS;
  execFileSync(interpreter, ["--explore=out.html", "--trace-out=out.json", "--maps-dot=out.dot", program], {
    cwd: scratch,
  });
}

/** Runs `use` on the program's page, which must log no error and ask for nothing. */
async function explore(program, use) {
  record(program);
  const page = await browser.newPage({ offline: true, viewport: { width: 1400, height: 800 } });
  page.setDefaultTimeout(15_000);
  const url = pathToFileURL(join(scratch, "out.html")).href;
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(problems, []);
}

const texts = (page, selector) => page.locator(selector).allTextContents();

for (const [program, madeAt] of [
  ["differing_order.js", [3, 7]],
  ["differing_order.peb", [8, 11]],
]) {
  test(`a click on a site of ${program} shows its maps, with their differences marked`, () =>
    explore(example(program), async (page) => {
      await page.locator(".line .site.monomorphic").first().click();
      assert.deepEqual(await texts(page, ".maps .moved"), []);

      await page.locator(".line .site.polymorphic").click();

      assert.deepEqual(await texts(page, ".maps .moved"), ["x", "y", "y", "x"]);
      assert.deepEqual(
        await texts(page, ".maps td .link"),
        madeAt.map((line) => `${program}:${line}`),
      );
      assert.deepEqual(await texts(page, ".history .badge"), ["monomorphic", "polymorphic"]);

      await page.locator(".maps th .link").last().click();
      assert.deepEqual(await texts(page, ".node[aria-current] > *"), ["+ x", `${program}:${madeAt[1]}`]);
    }));
}

test("the keyboard reaches sites, rows, maps and the theme", () =>
  explore(example("differing_order.js"), async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("ArrowRight");
    assert.deepEqual(await texts(page, ".site[aria-current]"), ["fromCartesian"]);
    await press("2", "ArrowDown", "Enter");
    assert.deepEqual(await texts(page, ".line.current code"), ["  return p.x; // named"]);
    await press("4", "ArrowDown", "ArrowRight", "ArrowLeft");
    assert.deepEqual(await texts(page, ".node[aria-current] code"), ["Object {}"]);
    assert.match(await page.locator("#details h2").textContent(), /^Map #\d+/);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await press("t");
    assert.equal(await background(), light);
  }));

test("a table sorts both ways, and filters", () =>
  explore(example("differing_order.js"), async (page) => {
    const names = () => texts(page, ".rows [role=row] code");
    await page.getByRole("tab", { name: "Sites" }).click();
    await page.getByRole("button", { name: "Site", exact: true }).click();
    const ascending = await names();
    assert.ok(ascending.length > 3);
    assert.deepEqual(ascending, ascending.toSorted());
    await page.locator("[aria-sort=ascending] button").click();
    assert.deepEqual(await names(), ascending.toReversed());
    await page.getByRole("searchbox").fill("polymorphic");
    assert.deepEqual(await names(), ["p.x"]);
  }));

test("markup, quotes, newlines and lone surrogates stay text in every output", async () => {
  const markup = `</script><img src=x onerror="console.log('run')"><!--<script>&amp;`;
  const key = `${JSON.stringify(markup)} + "\\n\\\\\\ud800"`;
  const shownKey = `${markup}\\n\\\\ud800`;
  const name = `<img src=x>"\n.js`;
  const shownName = `<img src=x>"\\n.js`;
  const source = `const k = ${key}, f = {[k]() { return o[k]; }}[k];
    const o = {[k]: 1, a: 2}, both = [o, {a: 2, [k]: 1}];
    for (let i = 0; i < 1e6; i++) both[i & 1].a + f();`;

  await explore(writeScript(name, source), async (page) => {
    assert.deepEqual(await texts(page, "option"), [shownName]);
    assert.ok((await texts(page, ".line code"))[0].includes(key));
    assert.ok((await texts(page, ".maps code")).includes(shownKey));
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      assert.equal(await page.locator("img").count(), 0);
    }
  });
  const { traceEvents } = JSON.parse(output("out.json"));
  assert.ok(traceEvents.some(({ args }) => args?.what?.includes(shownKey) && args.place.startsWith(shownName)));
  const drawn = JSON.parse(execFileSync("dot", ["-Tjson"], { input: output("out.dot") }));
  const labels = drawn.objects.flatMap((node) => node._ldraw_).map((step) => step.text);
  assert.ok(labels.some((label) => label?.endsWith(`+ ${shownKey}`)));
  assert.ok(labels.includes(`${shownName}:2`));
});

test("bytes that are not UTF-8 are shown, and leave the marks in their places", () => {
  const source = `class P {} let p = P();\nfor i in 0 to 9 { p["\xff"] = 1; p.x = 2; }`;
  return explore(writeScript("bytes.peb", Buffer.from(source, "latin1")), async (page) => {
    assert.equal((await texts(page, ".line code"))[1], source.split("\n")[1].replace("\xff", "\ufffd"));
    await page.locator(".line .site", { hasText: "x" }).click();
    assert.deepEqual(await texts(page, ".maps code"), ["\\xff", "x"]);
  });
});

test("the trace has events of each topic, and slices that nest", () => {
  record(
    writeScript(
      "all.js",
      `function f(a) { a[0] = 0.5; return {x: a[0] + 1}.x + a[0]; }
    for (let i = 0; i < 1e6; i++) f([1]);`,
    ),
  );
  const { traceEvents } = JSON.parse(output("out.json"));
  const topics = new Set(traceEvents.map((event) => event.cat));
  for (const topic of ["ic", "map", "elements", "opt", "deopt", "gc", "profile"]) assert.ok(topics.has(topic), topic);
  let depth = 0;
  let time = 0;
  for (const { ph, ts } of traceEvents.filter((event) => "BE".includes(event.ph))) {
    depth += ph === "B" ? 1 : -1;
    assert.ok(depth >= 0 && ts >= time);
    time = ts;
  }
  assert.equal(depth, 0);
});

test("with 10,000 maps and sites, each view draws only what is in sight", (context) => {
  const lines = Array.from({ length: 10_000 }, (_, i) => `({key${i}: 1}).key${i};`);
  return explore(writeScript("large.js", lines.join("\n")), async (page) => {
    for (const key of "1234567") {
      const start = performance.now();
      await page.keyboard.press(key);
      await page.keyboard.press("End");
      await page.evaluate(() => new Promise(requestAnimationFrame));
      context.diagnostic(`view ${key}: ${Math.round(performance.now() - start)} ms`);
      assert.ok((await page.locator("*").count()) < 2000);
    }
    await page.keyboard.press("4");
    assert.ok((await texts(page, ".node code")).includes("+ key9999"));
    await page.keyboard.press("3");
    await page.getByRole("searchbox").fill("key9999");
    await page.locator(".rows [role=row]").dblclick();
    assert.deepEqual(await texts(page, ".line.current code"), [lines.at(-1)]);
  });
});
