import type { Citation } from "../../code/citations/citation.ts";
import { Picture } from "../schemas/traces.ts";

export function storedPicture(json: string | null): Picture | null {
  return json === null ? null : Picture.parse(JSON.parse(json));
}

export function linesShownIn(picture: Picture | null | undefined): Citation[] {
  return picture?.layers.flatMap(({ shown }) => shown) ?? [];
}
