import {
  corner,
  corridor,
  magneticCrowd,
  magneticTower,
  pennedIn,
  twoBoxes,
  warehouse,
} from "../levels";
import { expect, test } from "./soko";

test("a hint shows the next push, or the way back", async ({ soko, page }) => {
  await soko.start(corridor);
  await page.keyboard.press("h");
  await expect(soko.status).toContainText("Move the box at row 2, column 4.");
  await expect(soko.board.locator(".hinted")).toBeVisible();
  await expect(soko.board.locator(".stop, .hint")).toHaveCount(0);
  await page.keyboard.press("h");
  await expect(soko.status).toContainText("belongs at row 2, column 6.");
  await soko.clickSquares([0, 0]);
  await expect(soko.status).toContainText("You cannot walk");
  await soko.click("Hint");
  await expect(soko.status).not.toContainText("You cannot walk");
  await expect(soko.status).toContainText("Push the box at row 2, column 4 right.");
  await expect(soko.board.locator(".hint")).toBeVisible();
  await soko.click("Make this push");
  await expect(soko.counts).toHaveText("2 moves 1 push");
  await expect(soko.board.locator(".hint")).toBeHidden();

  await soko.move("drruLLL");
  await soko.click("Hint", "Take back 1 move");
  await expect(soko.counts).toHaveText("8 moves 3 pushes");
});

test("an answer is played back, over the player's own game", async ({ soko, page }) => {
  await soko.start(corridor);
  await soko.move("d");
  await soko.click("Solve from here");
  await expect(soko.status).toContainText("Solution: 5 moves, 2 pushes");
  await expect(soko.pieces("placed-box")).toHaveCount(1);
  await page.getByRole("slider").fill("4");
  await expect(soko.counts).toHaveText("4 moves 1 push");
  await soko.click("Back to my game");
  await expect(soko.counts).toHaveText("1 move 0 pushes");

  await soko.click("Solve from here");
  await expect(soko.status).toContainText("Solution");
  await page.getByRole("slider").fill("4");
  await soko.click("Play on from here");
  await soko.move("r");
  await expect(soko.status).toContainText("Solved in 5 moves, 2 pushes. It is no win");
});

test("the speed control sets the moves a second", async ({ soko, page }) => {
  await page.clock.install();
  await soko.start(corridor);
  await soko.paste("20(du)");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const speed of [2, 16]) {
    await page.getByRole("slider").fill("0");
    await page.getByLabel("Speed").selectOption(`${speed} a second`);
    await soko.click("Play back");
    await page.clock.runFor(1030);
    await soko.click("Pause");
    await page.clock.runFor(1000);
    await expect(soko.counts).toHaveText(`${speed} moves 0 pushes`);
  }
});

test("the fewest moves and the fewest pushes are proven", async ({ soko }) => {
  await soko.start(twoBoxes);
  await soko.click("Fewest moves");
  await expect(soko.status).toContainText("Fewest moves, proven: 7 moves, 4 pushes");
  await soko.click("Fewest pushes");
  await expect(soko.status).toContainText(/Fewest pushes, proven: \d+ moves, 4 pushes/);
  await soko.skipToEnd();
  await expect(soko.pieces("placed-box")).toHaveCount(2);
});

test("a lost position is unsolvable", async ({ soko }) => {
  await soko.start(twoBoxes);
  await soko.move("RRR");
  await soko.click("Solve from here");
  await expect(soko.status).toContainText("Unsolvable from here");
});

test("the player's solution is shortened", async ({ soko }) => {
  await soko.start(corner);
  await expect(soko.button("Shorten my solution in moves")).toBeDisabled();
  await soko.move("uddu" + "RurDD");
  await soko.click("Shorten my solution in moves");
  await expect(soko.status).toContainText("Shortened: 5 moves, 3 pushes");
  await expect(soko.status).toContainText("It was 9 moves, 3 pushes.");
  await soko.click("Shorten my solution in pushes");
  await expect(soko.status).toContainText("Nothing shorter than 5 moves, 3 pushes was found.");
});

test("a magnetic puzzle is solved, also from a broken group", async ({ soko }) => {
  await soko.visit();
  await soko.paste(magneticTower);
  await expect(soko.pieces("link-down")).toHaveCount(1);
  await soko.click("Fewest pushes");
  await expect(soko.status).toContainText("Fewest pushes, proven: 2 pushes");
  await soko.click("Back to my game");
  await soko.drag([1, 1], [1, 2]);
  await soko.click("Hint", "Where to?", "Show the moves");
  await expect(soko.status).toContainText("Push the box at row 1, column 2 right.");
  await soko.click("Solve from here");
  await expect(soko.status).toContainText("Solution: 2 pushes");
  await expect(soko.pieces("placed-box")).toHaveCount(2);
});

test.describe("a long search", () => {
  const running = /^(?!0\.0 s)\d+\.\d s/;

  test.beforeEach(async ({ soko, page }) => {
    await soko.visit();
    await page.getByLabel("A warning when the position is lost").uncheck();
    await page.getByLabel("Time limit").selectOption("None");
  });

  test("shows progress, leaves the page free, and is cancelled", async ({ soko, page }) => {
    const huge = pennedIn(warehouse(100, 20));
    await soko.paste(huge.join("\n"));
    await soko.expectRows(huge);
    for (const [index, question] of ["Hint", "Solve from here", "Fewest pushes"].entries()) {
      await soko.click(question);
      await expect(page.getByRole("timer")).toHaveText(running);
      await soko.move("r");
      await expect(soko.counts).toContainText(`${index + 1} move`);
      await soko.click("Cancel");
      await expect(soko.status).toHaveText("Cancelled.");
    }
    await expect.poll(() => page.workers().length).toBe(0);
  });

  test("uses several cores, and shows its best position", async ({ soko, page }) => {
    await page.addInitScript(() => {
      Object.defineProperties(navigator, {
        hardwareConcurrency: { value: 4 },
        deviceMemory: { value: 8 },
      });
    });
    const large = pennedIn(warehouse(100, 8));
    await soko.paste(large.join("\n"));
    await soko.expectRows(large);
    await soko.reload();
    await soko.click("Solve from here");
    await expect.poll(() => page.workers().length).toBe(3);
    await expect(page.getByRole("img", { name: "Best position so far" })).toBeVisible();
    await expect(page.getByRole("timer")).toContainText(/best: \d+ of 377 on goals/);
  });

  test("gives the best that it has when it is cancelled", async ({ soko, page }) => {
    const room = warehouse(20, 3);
    await soko.paste(room.join("\n"));
    await soko.expectRows(room);
    await soko.click("Fewest moves");
    await expect(page.getByRole("timer")).toContainText(/best \d+ moves · at least \d+/);
    await page.keyboard.press("Escape");
    await expect(soko.status).toContainText("Best found, not proven");

    await soko.click("Shorten my solution in moves");
    await expect(page.getByRole("timer")).toContainText(/best \d+ moves/);
    await soko.click("Cancel");
    await expect(soko.status).toContainText(/Shortened|Nothing shorter/);
  });

  test("is cancelled on a magnetic board", async ({ soko, page }) => {
    await soko.paste(magneticCrowd);
    await expect(soko.pieces("box")).toHaveCount(12);
    await soko.click("Solve from here");
    await expect(page.getByRole("timer")).toHaveText(running);
    await soko.click("Cancel");
    await expect.poll(() => page.workers().length).toBe(0);
  });

  test("ends as unknown at the page's limit of memory", async ({ soko, page }) => {
    await page.evaluate(() => Object.defineProperty(navigator, "deviceMemory", { value: 1 / 64 }));
    await soko.paste(magneticCrowd);
    await expect(soko.pieces("box")).toHaveCount(12);
    await soko.click("Solve from here");
    await expect(soko.status).toContainText("Unknown: the memory limit was reached.");
  });

  test("ends as unknown when the browser has no more memory", async ({ soko, page }) => {
    await soko.paste(magneticCrowd);
    await expect(soko.pieces("box")).toHaveCount(12);
    await soko.reload();
    // Workers are made from a Blob. Their memory will not grow.
    await page.evaluate(() => {
      const refusal = "WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); };";
      const address = URL.createObjectURL.bind(URL);
      URL.createObjectURL = (blob) =>
        address(new Blob([refusal, blob as Blob], { type: "text/javascript" }));
    });
    await soko.click("Solve from here");
    await expect(soko.status).toContainText(/Unknown: .*memory/);

    await soko.paste(corridor.join("\n"));
    await soko.expectRows(corridor);
    await soko.click("Solve from here");
    await expect(soko.status).toContainText("Solution: 3 moves");
  });
});
