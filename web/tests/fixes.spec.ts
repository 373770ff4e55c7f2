import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/browser.mjs";
import { exampleFile, expect, test } from "./app";

test("a ticked remedy changes the headline and the drawings, and the files are the command's", async ({
  app,
  page,
}, info) => {
  await app.openExample("shop-joined");
  await app.button("Fixes").click();
  const callees = page.getByRole("checkbox", { name: "Name the targets of indirect calls" });
  await expect(callees).not.toBeChecked();
  await expect(app.region("Fixes")).toContainText("It gains 4.9 MB");
  await expect(page.getByRole("list", { name: "Still blocked" })).toContainText("filter.cpp:26");
  await expect(app.headline).toContainText("77% of 22.9 MB of cold memory will be hinted");

  await expect(app.region("Fixes")).toContainText("Build with the recommended remedies");

  await app.button("Tick the recommended ones").click();
  await expect(callees).toBeChecked();
  await expect(app.headline).toContainText("99% of 22.9 MB of cold memory would be hinted");

  const inputs = ["shop.memprofdata.zst", "shop.a.zst"].map(exampleFile);
  const tuned = info.outputPath("tuned");
  execFileSync(join(root, "bin/ccgview"), ["tune", ...inputs, "--allocator=count", "-o", tuned]);
  await app.button("count").click();
  const unpacked = (input: Buffer, name: string) => execFileSync("tar", ["-xzO", `tuned/${name}`], { input });
  const archive = await app.download("Download tuned.tar.gz");
  for (const name of readdirSync(tuned)) {
    expect(unpacked(archive, name).equals(readFileSync(join(tuned, name))), name).toBe(true);
  }
  await expect(app.region("Fixes")).toContainText("--config=$PWD/tuned/clang.cfg");

  await page.getByRole("checkbox", { name: "Leave inlining to the link" }).check();
  const config = unpacked(await app.download("Download tuned.tar.gz"), "clang.cfg");
  expect(String(config)).toContain("-mllvm -disable-preinline\n");

  await app.button("Call graph").click();
  const clonesOfTheCall = app.boxes(app.after, "render:33").filter({ hasText: ".memprof.1" });
  await expect(clonesOfTheCall).not.toHaveCount(0);
  await app.button("Back to the real result").click();
  await expect(app.headline).toContainText("77% of 22.9 MB of cold memory will be hinted");
  await expect(clonesOfTheCall).toHaveCount(0);
});

test("code alone has no fixes, and says what to add", async ({ app }) => {
  await app.visit("example=shop-ir&main=fixes");
  await expect(app.region("Fixes")).toContainText("To find remedies, add the profile");
});
