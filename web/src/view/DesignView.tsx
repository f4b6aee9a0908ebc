import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Board, Kind } from "soko";
import { shownSolution } from "../model/analysis";
import { mirrored, shifted, turned, type Tool } from "../model/canvas";
import * as editor from "../model/editor";
import { draft, edit, inspection, tool } from "../model/editor";
import { exportLevels } from "../model/exporting";
import { widthOf } from "../model/grid";
import { fillIn, generateLevel, generating, type Recipe } from "../model/making";
import { verdict } from "../model/verdict";
import { describePlace, directionWords } from "../model/wording";
import { AnalysisCard } from "./AnalysisCard";
import { DraftBoard } from "./DraftBoard";
import { DraftHeading, Drafts, EarlierBoards } from "./Drafts";
import { Notices } from "./Notices";
import { Miniature } from "./Picture";
import { Button, Card, Choice, NumberField, Remark, TaskProgress, TimeLimit } from "./widgets";
import { Workspace } from "./Workspace";

const square = (symbol: string): Board => ({ kind: "classic", rows: [symbol] });
const tools: [Tool, string, Board][] = [
  ["wall", "Wall", square("#")],
  ["box", "Box", square("$")],
  ["goal", "Goal", square(".")],
  ["player", "Player", square("@")],
  ["erase", "Erase", square(" ")],
];

function Tools(): VNode {
  const offered = tools.filter(([name]) => name !== "player" || draft.value.kind === "classic");
  return (
    <div class="tools">
      <div role="radiogroup" aria-label="Tool">
        {offered.map(([name, label, sample]) => (
          <label key={name}>
            <input
              type="radio"
              name="tool"
              checked={tool.value === name}
              onChange={() => (tool.value = name)}
            />
            <Miniature board={sample} />
            {label}
          </label>
        ))}
      </div>
      <Button
        label="Undo"
        icon="undo"
        shortcut="Z"
        disabled={editor.past.value.length === 0}
        onClick={editor.undoEdit}
      />
      <Button
        label="Redo"
        icon="redo"
        shortcut="Y"
        disabled={editor.future.value.length === 0}
        onClick={editor.redoEdit}
      />
    </div>
  );
}

function Transforms(): VNode {
  const { rows } = draft.value;
  return (
    <div class="controls" role="group" aria-label="Move the drawing">
      {(["L", "U", "D", "R"] as const).map((direction) => (
        <Button
          label={`Shift ${directionWords[direction]}`}
          icon={directionWords[direction]}
          onClick={() => edit({ rows: shifted(rows, direction) })}
        />
      ))}
      <Button label="Turn" icon="turn" onClick={() => edit({ rows: turned(rows) })} />
      <Button label="Mirror" icon="mirror" onClick={() => edit({ rows: mirrored(rows) })} />
    </div>
  );
}

function Actions(): VNode {
  const isValid = inspection.value.fault === null;
  return (
    <div class="actions row">
      <Button label="Play it" primary disabled={!isValid} onClick={editor.playDraft} />
      <Button label="Save" disabled={!isValid || editor.isSaved.value} onClick={editor.save} />
      <Button label="New" onClick={editor.startAfresh} />
    </div>
  );
}

function TextField({ label, name }: { label: string; name: "title" | "author" }): VNode {
  return (
    <label class="field stacked">
      <span>{label}</span>
      <input
        type="text"
        value={draft.value[name]}
        onInput={({ currentTarget }) => edit({ [name]: currentTarget.value }, name)}
      />
    </label>
  );
}

function Properties(): VNode {
  const { kind, rows, title } = draft.value;
  const [width, height] = [widthOf(rows), rows.length];
  const isValid = inspection.value.fault === null;
  return (
    <Card title="Level">
      <div class="row">
        <Button
          label="Save as new"
          disabled={!isValid || !editor.source.value || editor.isSaved.value}
          onClick={editor.saveAsNew}
        />
        <Button label="Export" onClick={() => exportLevels(title, [editor.draftAsLevel()])} />
      </div>
      <div class="row">
        <TextField label="Title" name="title" />
        <TextField label="Author" name="author" />
      </div>
      <div class="row">
        <NumberField
          label="Columns"
          value={width}
          least={1}
          most={999}
          onChange={(columns) => editor.resize(columns, height)}
        />
        <NumberField
          label="Rows"
          value={height}
          least={1}
          most={999}
          onChange={(count) => editor.resize(width, count)}
        />
      </div>
      <Choice<Kind>
        label="Rules"
        value={kind}
        choices={[
          ["classic", "Classic"],
          ["magnetic", "Magnetic"],
        ]}
        onChange={editor.changeKind}
      />
    </Card>
  );
}

function Generator(): VNode {
  const [recipe, setRecipe] = useState<Recipe>({
    width: 9,
    height: 9,
    boxes: 3,
    minMoves: 0,
    symmetry: "",
  });
  const field = (
    label: string,
    name: Exclude<keyof Recipe, "symmetry">,
    least: number,
    most: number,
  ): VNode => (
    <NumberField
      label={label}
      value={recipe[name]}
      least={least}
      most={most}
      onChange={(value) => setRecipe({ ...recipe, [name]: value })}
    />
  );
  return (
    <Card title="Generate a level">
      <div class="row">
        {field("Width", "width", 3, 128)}
        {field("Height", "height", 3, 128)}
      </div>
      <div class="row">
        {field("Boxes", "boxes", 1, 99)}
        {field("Least moves", "minMoves", 0, 9999)}
      </div>
      <Choice<Recipe["symmetry"]>
        label="Symmetry"
        value={recipe.symmetry}
        choices={[
          ["", "None"],
          ["mirror", "Left and right"],
          ["turn", "Half a turn"],
        ]}
        onChange={(symmetry) => setRecipe({ ...recipe, symmetry })}
      />
      <TimeLimit />
      <div class="row">
        <Button label="Generate" primary onClick={() => generateLevel(recipe)} />
        <Button
          label="Fill in my drawing"
          disabled={draft.value.kind !== "classic"}
          onClick={() => fillIn(recipe)}
        />
      </div>
      <div role="status">
        <TaskProgress task={generating} />
        {generating.report.value && <Remark message={generating.report.value} />}
      </div>
    </Card>
  );
}

function Findings(): VNode {
  const { gap } = inspection.value;
  const { text, tone } = verdict.value;
  const opening = gap ? ` The wall is open at ${describePlace(gap)}.` : "";
  return (
    <div class="status" role="status" aria-label="Verdict">
      <Remark message={{ text: text + opening, tone }} />
    </div>
  );
}

function DesignPanel(): VNode {
  return (
    <>
      <Properties />
      <AnalysisCard />
      <EarlierBoards />
      <Drafts />
      <Generator />
      <p class="notes keys">
        On the board, the arrow keys move a cursor. Space draws, Delete erases, and # $ . @ * + can
        be typed.
      </p>
    </>
  );
}

export function DesignView(): VNode {
  return (
    <Workspace news={[editor.draftBoard.value, shownSolution.value]} panel={<DesignPanel />}>
      <DraftHeading />
      <Tools />
      <DraftBoard />
      <Transforms />
      <div class="messages">
        <Notices />
        <Findings />
      </div>
      <Actions />
    </Workspace>
  );
}
