import { expect, test } from "@playwright/test";
import { analyze, inspect, solve } from "soko";
import { corner, corridor, tradeOff, twoBoxes, warehouse } from "../levels";
import { draftTitles, editOpenLevel, ownTitles, paste, until } from "./actions";
import { Profile, type Tab } from "./profile";

const ownRows = (tab: Tab): string[][] =>
  tab.library.ownLevels.value.map(({ value }) => value.level.rows);

test("a level that is played, redrawn, renamed and played again is two levels", async () => {
  const tab = await new Profile().open();
  tab.editor.edit({ rows: corridor, title: "First" });
  tab.editor.playDraft();
  tab.editor.edit({ rows: corner, title: "Second" });
  tab.editor.playDraft();
  expect(tab.game.level.value.title).toBe("Second");
  const again = await tab.reload();
  expect([ownTitles(again), ownRows(again)]).toEqual([
    ["First", "Second"],
    [corridor, corner],
  ]);
  expect(draftTitles(again)).toEqual([]);
});

test("any own level is changed in its place, and each of its boards can be got back", async () => {
  let tab = await new Profile().open();
  await tab.opening.openText(`${corridor.join("\n")}\nTitle: A\n\nStored\nrRR\n`);
  await paste(tab, corner, "B");
  tab.shelf.turnLevel(-1);
  editOpenLevel(tab);
  expect(tab.editor.isSaved.value).toBe(true);
  tab.editor.edit({ rows: twoBoxes });
  expect(tab.editor.isSaved.value).toBe(false);
  tab.editor.save();
  expect(ownRows(tab)).toEqual([twoBoxes, corner]);
  expect(tab.game.level.value.rows).toEqual(twoBoxes);

  tab.editor.edit({ rows: tradeOff.rows });
  tab.editor.playDraft();

  tab = await tab.reload();
  const { id = "", value } = tab.editor.source.value ?? {};
  const earlier = value?.earlier ?? [];
  expect(earlier.map(({ rows }) => rows)).toEqual([twoBoxes, corridor]);
  for (const level of earlier) tab.editor.startDraft(level, id);
  tab.editor.save();
  expect(tab.editor.source.value?.value).toMatchObject({
    level: { rows: corridor, games: [{ moves: "rRR" }] },
    earlier: [{ rows: tradeOff.rows }, { rows: twoBoxes }],
  });

  tab.editor.edit({ title: "Renamed" });
  tab.editor.playDraft();
  tab.editor.edit({ title: "Copy" });
  tab.editor.saveAsNew();
  tab.editor.saveAsNew();
  expect(ownTitles(await tab.reload())).toEqual(["Renamed", "B", "Copy"]);
});

test("drafts outlast New, Generate and Edit, unfinished ones too", async () => {
  const profile = new Profile();
  const tab = await profile.open();
  tab.editor.edit({ rows: ["###", "#$ "], title: "Before New" });
  tab.editor.startAfresh();
  tab.editor.edit({ title: "Before Generate" });
  tab.making.generateLevel({ width: 6, height: 6, boxes: 1, minMoves: 0, symmetry: "" });
  await until(() => tab.editor.draft.value.title === "Generated level");
  editOpenLevel(tab);
  expect(tab.editor.draft.value.title).toBe("Porch");
  tab.close();

  const later = await profile.open();
  expect(draftTitles(later)).toEqual(["Before Generate", "Before New", "Generated level"]);
  const drafts = later.store.list("draft").map(({ value }) => value.drawing.rows);
  expect(drafts).toContainEqual(["###", "#$ "]);
});

test("undo and redo stay within their drawing", async () => {
  const tab = await new Profile().open();
  tab.editor.edit({ title: "First" });
  tab.editor.edit({ rows: corner });
  tab.editor.undoEdit();
  tab.editor.startAfresh();
  const blank = tab.editor.draft.value;
  tab.editor.redoEdit();
  expect(tab.editor.draft.value).toEqual(blank);
  tab.editor.edit({ rows: corridor });
  for (let count = 0; count < 9; ++count) tab.editor.undoEdit();
  expect(tab.editor.draft.value).toEqual(blank);
  tab.editor.edit({ title: "Second" });
  expect(draftTitles(await tab.reload())).toEqual(["First", "Second"]);
});

test("a level that is made too late takes over no drawing", async () => {
  const tab = await new Profile().open();
  const { editor, making } = tab;
  tab.shelf.showView("design");
  editor.edit({ rows: twoBoxes, title: "Easy" });
  making.makeHarder();
  making.generateLevel({ width: 6, height: 6, boxes: 1, minMoves: 0, symmetry: "" });
  editor.startAfresh();
  editor.edit({ rows: corner, title: "New" });
  await until(() => !making.hardening.running.value && !making.generating.running.value);
  expect(editor.draft.value).toMatchObject({ rows: corner, title: "New" });
  expect(draftTitles(tab)).toEqual(["Easy", "Easy", "Generated level", "New"]);
  tab.notice.value?.action?.run();
  expect(editor.draft.value.rows).not.toEqual(corner);
});

test("a drawing is said to be kept only if it is", async () => {
  const profile = new Profile();
  const tab = await profile.open();
  const { editor } = tab;
  const steps = [
    () => undefined,
    () => editOpenLevel(tab),
    () => editor.edit({ title: "Mine" }),
    () => tab.store.list("draft").forEach(editor.removeDraft),
    () => editor.save(),
    () => {
      profile.isFull = true;
      editor.edit({ title: "Refused" });
    },
  ];
  const said = [];
  for (const step of steps) {
    step();
    await profile.settle();
    said.push(editor.keptAs.value);
  }
  expect(said).toEqual([null, null, "draft", null, "level", null]);
});

test("the verdict knows what the analysis knows", async () => {
  const { judge } = (await new Profile().open()).verdict;
  const board = { kind: "classic", rows: twoBoxes } as const;
  const result = await solve({ rows: warehouse(60, 6) }, { optimal: "moves", workLimit: 1 });
  const lost = await solve({ rows: ["@.$"] });
  expect(judge(board, { result }).text).toMatch(/^Unknown/);
  expect(judge(board, { result }, await analyze(board)).text).toMatch(/^Solvable in \d+ moves/);
  expect(judge(board, { result }, lost).text).toMatch(/^Unsolvable/);
});

test("editing a level again goes on from its unsaved changes", async () => {
  const tab = await new Profile().open();
  await paste(tab, corridor, "A");
  editOpenLevel(tab);
  tab.editor.edit({ rows: corner });
  tab.editor.startAfresh();
  editOpenLevel(tab);
  expect(tab.editor.draft.value.rows).toEqual(corner);
  expect(tab.editor.source.value?.value.level.rows).toEqual(corridor);
});

test("a title and a stroke are undone apart", async () => {
  const tab = await new Profile().open();
  const blank = tab.editor.draft.value;
  new tab.editor.Stroke({ row: 2, column: 2 }, "wall").extend({ row: 2, column: 4 });
  const drawn = tab.editor.draft.value;
  for (const title of ["A", "AB"]) tab.editor.edit({ title }, "title");
  tab.editor.edit({ author: "C" }, "author");
  for (const before of [{ ...drawn, title: "AB" }, drawn, blank]) {
    tab.editor.undoEdit();
    expect(tab.editor.draft.value).toEqual(before);
  }
  expect(draftTitles(tab)).toEqual([]);
});

test("two tabs that draw on one draft, or save one level, keep both", async () => {
  const profile = new Profile();
  let first = await profile.open();
  await paste(first, corridor, "Level");
  first.editor.edit({ title: "Mine" });
  await profile.settle();
  const second = await profile.open();
  second.editor.edit({ title: "Theirs" });
  await profile.settle();
  first = await first.reload();
  expect(first.editor.draft.value.title).toBe("Mine");
  expect(draftTitles(first)).toEqual(["Mine", "Theirs"]);

  for (const tab of [first, second]) editOpenLevel(tab);
  for (const [index, tab] of [first, second].entries()) {
    tab.editor.edit({ title: `Edition ${index}` });
    tab.editor.save();
    await profile.settle();
  }
  expect(second.notice.value?.text).toContain("both are in My levels");
  expect(ownTitles(first)).toEqual(["Edition 0", "Edition 1"]);
});

test("a drawing is turned and mirrored", async () => {
  const { canvas } = await new Profile().open();
  expect(canvas.turned(["@$.", "#  "])).toEqual(["#@", " $", " ."]);
  expect(canvas.mirrored(["@$.", "#  "])).toEqual([".$@", "  #"]);
  expect((await solve({ rows: canvas.turned(corridor) })).solution).toBe("dDD");
});

test("resizing moves the wall, and never opens it", async () => {
  const { canvas } = await new Profile().open();
  expect(canvas.resized(corridor, 8, 5)).toEqual([
    "########",
    "#@ $ . #",
    "#      #",
    "#      #",
    "########",
  ]);
  expect(canvas.resized(canvas.resized(corridor, 12, 9), 7, 4)).toEqual(corridor);
  expect(canvas.resized(["     ", " ### ", " #@# ", " ### "], 3, 3)).toEqual(["###", "#@#", "###"]);

  const cornerless = [" ####  ", "#@$. # ", "#  #  #", "#     #", " ## ## ", "   #   "];
  for (let width = 5; width < 11; ++width) {
    for (let height = 3; height < 10; ++height) {
      const rows = canvas.resized(cornerless, width, height);
      expect([rows[0]?.length, rows.length]).toEqual([width, height]);
      expect(inspect({ rows }), rows.join("\n")).toEqual({ fault: null, gap: null });
    }
  }
});
