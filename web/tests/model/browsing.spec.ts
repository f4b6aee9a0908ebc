import { expect, test } from "@playwright/test";
import { corner, corridor } from "../levels";
import { move } from "./actions";
import { Profile, type Tab } from "./profile";

function openPair(tab: Tab, name: string, heading = ""): Promise<void> {
  const text = `${heading}\n\n${corridor.join("\n")}\n\n${corner.join("\n")}`;
  return tab.opening.openFiles([new File([text], name)]);
}

test("each collection is first shown whole", async () => {
  const tab = await new Profile().open();
  const { filter, query, listed } = tab.browsing;
  const open = (): Promise<void> => openPair(tab, "pair");
  for (const show of [open, open, () => tab.shelf.browse("first-steps")]) {
    [filter.value, query.value] = ["solved", "nothing"];
    await show();
    expect(listed.value).toHaveLength(tab.shelf.browsed.value.collection.levels.length);
  }
});

test("no two collections have the same tab, and none takes another's place", async () => {
  const tab = await new Profile().open();
  const long = "A collection with a name that is far too long for a tab, part";
  for (const name of ["First steps", "My levels", `${long} 1`, `${long} 2`])
    await openPair(tab, name);
  for (const author of ["A", "B"]) await openPair(tab, "pair", `Title: Pair\nAuthor: ${author}`);
  expect(tab.shelf.shelf.value.map(({ title }) => title).sort()).toEqual([
    ...["A collection with … tab, part 1", "A collection with … tab, part 2"],
    "Fifty rooms",
    ...["First steps", "First steps (2)", "Magnetic boxes", "My levels (2)", "Pair", "Pair (2)"],
  ]);
});

test("Back goes through the views and the levels before it leaves the site", async () => {
  const tab = await new Profile().open();
  tab.shelf.turnLevel(1);
  tab.shelf.showView("levels");
  tab.shelf.goTo("magnetic-boxes", 0);
  move(tab, "r");
  tab.shelf.showView("design");
  const pages = [];
  while (await tab.back()) pages.push(`${tab.shelf.view.value} ${tab.game.level.value.title}`);
  expect(pages).toEqual(["play Nudge", "levels Nudge", "play Two doors", "play Porch"]);
});

test("a notice goes with the next move, drawing or view", async () => {
  const tab = await new Profile().open();
  for (const goOn of [
    () => move(tab, "r"),
    () => tab.editor.edit({ title: "Next" }),
    () => tab.shelf.showView("levels"),
  ]) {
    await tab.opening.openText("Dear reader,");
    expect(tab.notice.value?.tone).toBe("bad");
    goOn();
    expect(tab.notice.value).toBeNull();
  }
});

test("no message advises an option of the command line", async () => {
  const tab = await new Profile().open();
  for (const text of ["Dear reader,", "#####\n#&$.#\n#####", '{"map": "#@$.#"}', "WWW\nW1W"]) {
    await tab.opening.openText(text);
    expect(tab.notice.value?.text).not.toMatch(/--[a-z]/);
  }
});
