// Screenshots of every view into build/views, for a person to look at.
import { fixture, inRepository } from "../tests/files";
import { corner, pennedIn, tradeOff, twoBoxes, warehouse } from "../tests/levels";
import { expect, test } from "../tests/page/soko";

const phone = { hasTouch: true, isMobile: true };
const screens = {
  desktop: { viewport: { width: 1200, height: 800 } },
  upright: { viewport: { width: 375, height: 600 }, ...phone },
  sideways: { viewport: { width: 667, height: 320 }, ...phone },
  "large-text": { viewport: { width: 360, height: 640 }, ...phone },
};

for (const [screen, options] of Object.entries(screens)) {
  test.describe(screen, () => {
    test.use(options);
    test("every view", async ({ soko, page }) => {
      let count = 10;
      const shoot = async (name: string): Promise<void> => {
        if (screen === "large-text") await soko.doubleTextSize();
        const path = inRepository(`build/views/${screen}-${++count}-${name}.png`);
        await page.screenshot({ path, animations: "disabled" });
      };
      await soko.visit();
      await shoot("first");
      await soko.start(corner);
      await soko.click("Hint", "Where to?");
      await shoot("hint");
      await soko.move("R");
      await soko.click("Share");
      await shoot("share");
      await soko.click("Close");
      await shoot("panel");
      const room = pennedIn(warehouse(60, 6));
      await soko.paste(room.join("\n"));
      await soko.expectRows(room);
      await soko.click("Solve from here");
      await expect(page.getByRole("img", { name: "Best position so far" })).toBeVisible();
      await shoot("search");
      await soko.click("Levels", "Magnetic boxes");
      await shoot("levels");
      await soko.click(/^Compass/, "Fewest pushes");
      await expect(soko.status).toContainText("proven");
      await shoot("answer");

      await soko.pick("rooms.sok", fixture("export-0.2.0.sok"));
      await expect(soko.title).toHaveText("Four rooms");
      await shoot("question");
      await soko.click("Mine");
      await soko.paste(`${tradeOff.rows.join("\n")}\nTitle: Trade`);
      await soko.click("Edit");
      await soko.clickSquares([1, 1]);
      await soko.click("Save");
      await expect(soko.status).toContainText(/no fewer|Unsolvable/);
      await shoot("design");
      await page.getByText("Earlier boards", { exact: true }).scrollIntoViewIfNeeded();
      await shoot("design-panel");

      await soko.paste(twoBoxes.join("\n"));
      await soko.expectRows(twoBoxes);
      await soko.move("RRR");
      await page.evaluate(() => localStorage.setItem("soko/v1/draft", "{"));
      await page.getByLabel("Theme").selectOption("Dark");
      await soko.reload();
      await shoot("lost");
      await soko.click("Open…");
      await shoot("open");
    });
  });
}
