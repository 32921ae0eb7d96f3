import outlines from "../../font/outlines.json";

export type Glyph = keyof typeof outlines;

interface Props {
  glyph: Glyph;
  size: number;
  colour: string;
  /** Extra thickness of the strokes, in thousandths of the size. */
  weight?: number;
  x?: number;
  y?: number;
}

/** A Chinese character drawn from its outline, centred on (x, y). */
export function Character({ glyph, size, colour, weight = 0, x = 0, y = 0 }: Props) {
  return (
    <path
      d={outlines[glyph]}
      transform={`translate(${x} ${y}) scale(${size / 1000})`}
      fill={colour}
      stroke={colour}
      stroke-width={weight}
      stroke-linejoin="round"
    />
  );
}
