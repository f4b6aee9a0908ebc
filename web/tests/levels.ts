// Levels made for these tests.

/** rRR solves it. */
export const corridor = ["#######", "#@ $ .#", "#     #", "#######"];

/** The box must go round a corner. */
export const corner = ["######", "#    #", "#@$  #", "#    #", "#  . #", "######"];

/** The top row holds a dead square on each side of the box's way. */
export const twoBoxes = ["#######", "#     #", "#@$ . #", "# $ . #", "#     #", "#######"];

/** A room with rows of boxes above rows of goals. No search proves its fewest moves. */
export function warehouse(width: number, boxRows: number): string[] {
  const row = (pattern: string): string => `#  ${pattern.repeat(width).slice(0, width - 6)}  #`;
  const band = (pattern: string): string[] =>
    Array.from({ length: boxRows }, () => [row(pattern), row(" ")]).flat();
  const wall = "#".repeat(width);
  return [wall, row(" ").replace("# ", "#@"), row(" "), ...band("$ "), ...band(" ."), wall];
}

/** The player must move a box off its goal and back, so a warehouse takes a long search. */
export function pennedIn([wall = "", first = "", second = "", ...rest]: string[]): string[] {
  return [wall, `#@    *${first.slice(7)}`, `######${second.slice(6)}`, ...rest];
}

/** Either first push breaks the group, and the second solves it. */
export const magneticTower = "1\n3 4\n.ox.\n.ox.\n....\n";

/** Far too many shapes of the group to search through. */
export const magneticCrowd = [
  "1",
  "30 16",
  ...Array<string>(2).fill(".".repeat(16)),
  "..oooooooooooo..",
  ...Array<string>(25).fill(".".repeat(16)),
  "..xxxxxxxxxxxx..",
  ".".repeat(16),
].join("\n");

/** Its fewest moves and its fewest pushes are different solutions. */
export const tradeOff = {
  rows: ["#######", "# @ ..#", "#  $$ #", "###   #", "###  ##", "#######"],
  moves: "rDRdrUdldlUUluR",
  pushes: "rrrddllUluRdRdrU",
};
