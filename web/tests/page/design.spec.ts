import { corridor, twoBoxes } from "../levels";
import { expect, test } from "./soko";

test("the editor judges a level as it is drawn", async ({ soko, page }) => {
  const use = (name: string): Promise<void> => page.getByRole("radio", { name }).check();
  await soko.visit();
  await soko.click("Design");
  await expect(soko.status).toHaveText("Not valid yet: no player.");
  await use("Player");
  await soko.clickSquares([5, 5], [3, 1]);
  await use("Box");
  await soko.clickSquares([3, 3]);
  await expect(soko.status).toHaveText("Not valid yet: 1 box and 0 goals.");
  await use("Goal");
  await soko.clickSquares([3, 6]);
  await expect(soko.status).toHaveText("Solvable in 4 moves, and no fewer.");

  await use("Wall");
  await soko.drag([1, 5], [5, 5]);
  await expect(soko.status).toContainText("Unsolvable");
  await page.keyboard.press("z");
  await expect(soko.status).toHaveText("Solvable in 4 moves, and no fewer.");
  await soko.clickSquares([0, 4]);
  await expect(soko.status).toContainText("The wall is open at row 1, column 5.");
  await soko.click("Undo");

  await page.getByLabel("Title").fill("My room");
  await page.getByLabel("Columns").fill("11");
  await page.getByLabel("Columns").press("Enter");
  expect((await soko.rows())[3]).toBe("#@ $  .   #");
  await soko.click("Mirror", "Turn", "Turn");
  await soko.click("Shift right");
  expect((await soko.rows())[3]).toBe("##@ $  .   ");
  await soko.click("Shift left");
  await soko.click("Play it");
  await expect(soko.title).toHaveText("My room");
  expect((await soko.rows())[3]).toBe("#@ $  .   #");
});

test("the editor says what it edits, and keeps its drafts", async ({ soko, page }) => {
  await soko.start(corridor, "Title: First");
  await soko.click("Edit");
  await expect(soko.title).toHaveText("Editing “First”");
  await expect(soko.button("Save")).toBeDisabled();
  await soko.clickSquares([2, 5]);
  await page.getByLabel("Title").pressSequentially("A ");
  await soko.click("Undo");
  await expect(page.getByLabel("Title")).toHaveValue("First");
  expect((await soko.rows())[2]).toBe("#    ##");
  await page.getByLabel("Title").fill("Second");
  await soko.click("New");
  await expect(soko.title).toHaveText("A new level");
  await soko.click(/^Second Changes to “First”/, "Save as new");
  await expect(soko.title).toHaveText("Editing “Second”");
  await page.getByLabel("Title").fill("Third");
  await soko.click("Save", "Levels", "My levels");
  await expect(page.getByRole("listitem").locator("strong")).toHaveText(["First", "Third"]);
});

test("playing a draft again replaces its board, which can be got back", async ({ soko, page }) => {
  await soko.visit();
  await soko.click("Edit", "Play it", "Edit");
  await soko.clickSquares([1, 1]);
  await soko.click("Play it", "Edit");
  await soko.reload();
  const redrawn = await soko.rows();
  await soko.click(/^Porch 1 board back/);
  expect(await soko.rows()).not.toEqual(redrawn);
  await soko.click("Levels");
  await expect(soko.title).toHaveText("My levels");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  page.once("dialog", (question) => void question.accept());
  await soko.click("Remove Porch");
  await expect(soko.button("My levels")).toBeHidden();
});

test("a double click acts once, and Back and Forward stay on the site", async ({ soko, page }) => {
  await soko.start(corridor, "Title: Once");
  await soko.click("Edit");
  await soko.button("Turn").dblclick();
  const turned = corridor.map((row) => Array.from(row).reverse().join("")).reverse();
  await soko.expectRows(turned);
  await soko.button("Play it").dblclick();
  await expect(soko.status).not.toContainText(/hint|Move the box/);
  await soko.click("Levels", "First steps");
  await soko.button(/^Two doors /).dblclick();
  await expect(soko.counts).toHaveText("0 moves 0 pushes");
  await expect(soko.status).toContainText("Push every box");

  await page.goBack();
  await expect(soko.title).toHaveText("First steps");
  await page.goBack();
  await soko.expectRows(turned);
  await page.goForward();
  await expect(soko.title).toHaveText("My levels");
  await expect(page.getByRole("listitem")).toHaveCount(1);
});

test("the editor works by keyboard alone, and for magnetic puzzles", async ({ soko, page }) => {
  await soko.start(corridor);
  await soko.button("Edit").press("Enter");
  await soko.board.focus();
  await soko.move("r");
  await page.keyboard.press("@");
  await expect(soko.status).toHaveText("Solvable in 2 moves, and no fewer.");
  await soko.move("d");
  await page.keyboard.press("Space");
  await soko.expectRows(["#######", "# @$ .#", "# #   #", "#######"]);
  await page.keyboard.press("Delete");
  await page.getByLabel("Rules").selectOption("Magnetic");
  await soko.expectRows(["#######", "#  $ .#", "#     #", "#######"]);
  await expect(soko.status).toHaveText("Solvable in 2 pushes, and no fewer.");
});

test("a level is generated with a symmetry, and a drawing is filled in", async ({ soko, page }) => {
  const wallsOf = (rows: string[]): string[] => rows.map((row) => row.replace(/[^#]/g, " "));
  await soko.visit();
  await soko.click("Design");
  const outline = await soko.rows();
  await soko.click("Fill in my drawing");
  await expect(soko.status).toContainText("and no fewer");
  expect(wallsOf(await soko.rows())).toEqual(outline);
  await soko.click("Undo");
  await soko.expectRows(outline);

  await page.getByLabel("Symmetry").selectOption("Left and right");
  await soko.click("Generate");
  await expect(soko.status).toContainText("and no fewer");
  const rows = await soko.rows();
  expect(wallsOf(rows).map((row) => Array.from(row).reverse().join(""))).toEqual(wallsOf(rows));

  await page.getByLabel("Symmetry").selectOption("None");
  await page.getByLabel("Least moves").fill("999");
  await soko.click("Fill in my drawing");
  await expect(page.getByRole("region", { name: "Generate a level" })).toContainText(
    "its longest takes",
  );
});

test("the page's fifty rooms can be opened", async ({ soko }) => {
  await soko.visit();
  await soko.click("Levels", "Fifty rooms", /^Room 50 /);
  await expect(soko.title).toHaveText("Room 50");
});

test("a level is generated as asked, or the core says why not", async ({ soko, page }) => {
  const ask = async (recipe: Record<string, number>): Promise<void> => {
    for (const [label, value] of Object.entries(recipe))
      await page.getByLabel(label, { exact: true }).fill(`${value}`);
    await soko.click("Generate");
  };
  await soko.visit();
  await soko.click("Design");
  await ask({ Width: 8, Height: 7, Boxes: 2, "Least moves": 12 });
  await expect(soko.status).toContainText("and no fewer");
  const rows = await soko.rows();
  expect([rows[0]?.length, rows.length, rows.join("").match(/\$/g)?.length]).toEqual([8, 7, 2]);
  expect(Number(/\d+/.exec(await soko.status.innerText()))).toBeGreaterThanOrEqual(12);

  await ask({ Boxes: 60 });
  await expect(page.getByRole("region", { name: "Generate a level" })).toContainText(
    "Not possible",
  );
  await soko.expectRows(rows);
});

test("the analysis is shown on the board, and follows the drawing", async ({ soko, page }) => {
  const answers = page.getByRole("region", { name: "Analysis" }).getByRole("definition");
  const layers = page.locator(".board .terrain path");
  await soko.start(["######", "#@$ .#", "#*  ##", "######"]);
  await soko.click("Edit");
  await expect(answers).toHaveText([/^\d+\.\d$/, "1", "2", "2", "1", "1"]);
  await expect(soko.pieces("idle-box")).toHaveCount(1);
  const marked = await layers.count();
  await page.getByLabel("Routes of the boxes").selectOption("Way 1");
  await expect(layers).toHaveCount(marked + 2);
  await page.getByLabel("Mark the board").uncheck();
  await expect(soko.pieces("idle-box")).toHaveCount(0);
  await expect(layers).toHaveCount(marked + 1);

  await soko.clickSquares([2, 3]);
  await expect(answers.nth(2)).toHaveText("1");
  await soko.clickSquares([1, 3]);
  await expect(soko.status).toContainText("Unsolvable");
  await expect(answers).toHaveCount(0);
});

test("a level is made harder, in one step of undo", async ({ soko, page }) => {
  const shown = page.getByRole("region", { name: "Analysis" }).getByRole("definition").first();
  const difficulty = async (): Promise<number> => parseFloat(await shown.innerText());
  await soko.start(twoBoxes);
  await soko.click("Edit");
  await expect(shown).toHaveText(/^\d/);
  const before = await difficulty();
  await soko.click("Make it harder");
  await expect.poll(difficulty).toBeGreaterThan(before);
  await soko.click("Undo");
  await soko.expectRows(twoBoxes);
});
