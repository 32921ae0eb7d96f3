// Turning the board round, which holds for a match and its recap alike.
import { useState } from "preact/hooks";
import { opposite, type Side } from "../board/position";
import { IconButton } from "../shell/buttons";

export type Flip = ReturnType<typeof useFlip>;

export function useFlip() {
  const [flipped, setFlipped] = useState(false);
  return {
    /** The side that is drawn at the bottom, in place of the usual one. */
    bottom: (usual: Side) => (flipped ? opposite(usual) : usual),
    button: <IconButton icon="flip" label="page.flip" aria-pressed={flipped} onClick={() => setFlipped(!flipped)} />,
  };
}
