import { expect, test } from "@playwright/test";
import cases from "../../ccg/internal/wording/testdata/cases.json" with { type: "json" };
import { bytes, copyName, fullPlace, percent, place, plural } from "../src/wording";

test("the page words figures and places as the command does", () => {
  for (const { n, text } of cases.bytes) expect(bytes(n)).toBe(text);
  for (const { n, text } of cases.calls) expect(plural(n, "call")).toBe(text);
  for (const { n, text } of cases.perThousand) expect(percent(n, 1000)).toBe(text);
  for (const { n, text } of cases.copies) expect(copyName(n)).toBe(text);
  for (const at of cases.places) expect([place(at), fullPlace(at)]).toEqual([at.short, at.full]);
});
