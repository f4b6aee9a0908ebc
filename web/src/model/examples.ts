// The collections that come with the page.
import { read, type Collection } from "soko";
import fiftyRooms from "../../../examples/fifty-rooms.xsb?raw";
import firstSteps from "../../../examples/first-steps.xsb?raw";
import magneticBoxes from "./magnetic-boxes.in?raw";
import type { Value } from "./records";

/** The judge's format has no room for them. */
const magneticTitles = [
  ...["Nudge", "Side by side", "About turn", "The post", "Alcove", "Caterpillar"],
  ...["Detour", "Compass", "Pillars", "Doorway", "Lightning", "Slalom"],
];

/** By their ids. */
export function readExamples(): [string, Collection][] {
  const magnetic = read(magneticBoxes);
  const levels = magnetic.levels.map((one, index) => ({
    ...one,
    title: magneticTitles[index] ?? "",
  }));
  return [
    ["first-steps", { ...read(firstSteps), title: "First steps" }],
    ["fifty-rooms", read(fiftyRooms)],
    ["magnetic-boxes", { ...magnetic, levels, title: "Magnetic boxes" }],
  ];
}

/** Up to release 0.2.0 the collection `magnetic` had one puzzle that could be won. */
export function migratedPlace(place: Value<"place">): Value<"place"> {
  if (place.collection !== "magnetic") return place;
  return { ...place, collection: "magnetic-boxes", level: magneticTitles.indexOf("Detour") };
}
