// Levels that the page makes. One that comes after the user has drawn on is set aside as a draft.
import { generate, type GenerateOptions } from "soko";
import { addDraft, draft, draftBoard, edit, startDraft, whileOnBoard } from "./editor";
import { Task } from "./task";

export interface Recipe {
  width: number;
  height: number;
  boxes: number;
  /** 0 for any length. */
  minMoves: number;
  symmetry: "" | "mirror" | "turn";
}

export const generating = new Task(() => () => true);

const anySeed = (): number => Math.floor(Math.random() * 2 ** 32);

const aimsOf = ({ minMoves, symmetry }: Recipe): GenerateOptions => ({
  minMoves: minMoves || undefined,
  symmetry: symmetry || undefined,
  seed: anySeed(),
});

export function generateLevel(recipe: Recipe): void {
  const { width, height, boxes } = recipe;
  const before = draft.value;
  generating.start(
    { label: "Generating" },
    (options) => generate({ ...options, width, height, boxes, ...aimsOf(recipe) }),
    ({ rows }) => {
      const made = {
        kind: "classic",
        rows,
        title: "Generated level",
        author: "",
        notes: "",
      } as const;
      if (draft.value === before) startDraft(made);
      else addDraft(made, "The generated level is among your drafts.");
    },
  );
}

/** One step of undo. */
function rework(task: Task, label: string, outcome: string, request: GenerateOptions): void {
  const [drawing, isOnScreen] = [draft.value, whileOnBoard()];
  task.start(
    { label },
    (options) => generate({ ...options, ...request }),
    ({ rows }) => {
      if (isOnScreen()) edit({ rows });
      else addDraft({ ...drawing, rows }, `The ${outcome} level is among your drafts.`);
    },
  );
}

/** Keeps the drawing's walls, and its goals if it has any. */
export function fillIn(recipe: Recipe): void {
  const outline = draftBoard.value;
  const boxes = /[.*+]/.test(outline.rows.join("")) ? undefined : recipe.boxes;
  rework(generating, "Filling it in", "filled-in", { outline, boxes, ...aimsOf(recipe) });
}

export const hardening = new Task(whileOnBoard);

export function makeHarder(): void {
  const request = { harder: draftBoard.value, keepUnproven: true, seed: anySeed() };
  rework(hardening, "Making it harder", "harder", request);
}
