/**
 * Rows of cells, top first, as a picture. A capital is a block of that kind, G is garbage, a small letter is
 * a ghost, and a dot is nothing.
 */
export function Blocks({ rows }: { rows: readonly string[] }) {
  const cells = new Map<string, [x: number, y: number][]>();
  rows.forEach((row, y) => {
    [...row].forEach((letter, x) => {
      if (letter !== ".") cells.set(letter, [...(cells.get(letter) ?? []), [10 * x, 10 * y]]);
    });
  });
  return (
    <svg class="blocks" viewBox={`0 0 ${10 * (rows[0]?.length ?? 0)} ${10 * rows.length}`} aria-hidden="true">
      {[...cells].map(([letter, places]) => (
        <g key={letter} class={`kind-${letter.toUpperCase()} ${letter >= "a" ? "ghost" : ""}`}>
          <path d={places.map(([x, y]) => `M${x + 1} ${y + 1}h8v8h-8z`).join("")} />
          <path class="shine" d={places.map(([x, y]) => `M${x + 1.6} ${y + 1.5}h6.8`).join("")} />
        </g>
      ))}
    </svg>
  );
}
