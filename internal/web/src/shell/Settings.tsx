import { PieceIcon } from "../board/Piece";
import type { Piece } from "../board/position";
import { Alert } from "./notices";
import { CHOICES, type Prefs, usePage } from "./prefs";
import { Segment } from "./Segment";
import { LANGUAGES, type Language, useWords } from "./words";

const SAMPLES: Piece[] = [
  { side: "red", kind: "general" },
  { side: "red", kind: "horse" },
  { side: "red", kind: "cannon" },
  { side: "black", kind: "chariot" },
  { side: "black", kind: "elephant" },
  { side: "black", kind: "soldier" },
];

export function Settings() {
  const { t } = useWords();
  const { prefs, change, problem } = usePage();
  return (
    <div class="settings">
      <div class="samples">
        {SAMPLES.map((piece) => (
          <PieceIcon key={piece.kind} piece={piece} />
        ))}
      </div>
      {(Object.keys(CHOICES) as (keyof Prefs)[]).map((name) => (
        <fieldset key={name}>
          <legend>{t(`page.pref_${name}`)}</legend>
          <div class="segments">
            {CHOICES[name].map((value) => (
              <Segment
                key={value}
                value={value}
                name={name}
                chosen={prefs[name]}
                lang={value in LANGUAGES ? value : undefined}
                onChoose={() => change({ [name]: value })}
              >
                {LANGUAGES[value as Language] ?? t(`page.choice_${value}`)}
              </Segment>
            ))}
          </div>
        </fieldset>
      ))}
      <Alert text={problem} />
    </div>
  );
}
