/** A score for every file, or for every chunk. Zero means no match. */
export type Scores = Float32Array;

/** The indexes of the highest scores above zero, best first. Ties go to the lower index. */
export function best(
  scores: Scores,
  limit: number,
  isWanted: (place: number) => boolean = () => true,
): number[] {
  const top: number[] = [];
  let floor = 0;
  for (let place = 0; place < scores.length; place++) {
    const score = scores[place]!;
    if (score <= floor || !isWanted(place)) continue;
    let at = Math.min(top.length, limit - 1);
    for (; at > 0 && scores[top[at - 1]!]! < score; at--) top[at] = top[at - 1]!;
    top[at] = place;
    if (top.length === limit) floor = scores[top[limit - 1]!]!;
  }
  return top;
}

export function sum(...parts: (readonly [scores: Scores, factor: number])[]): Scores {
  const total = new Float32Array(parts[0]![0].length);
  for (const [scores, factor] of parts) {
    for (let place = 0; place < total.length; place++) total[place]! += scores[place]! * factor;
  }
  return total;
}
