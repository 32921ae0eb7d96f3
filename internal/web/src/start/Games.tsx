// A card for each game: inviting a friend, and playing alone.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../hub/api";
import { Banner } from "../hub/parts";
import { Button } from "../shell/buttons";
import { Segments } from "../shell/Segments";
import { useWords } from "../shell/words";
import type { Begin, Choices, Form } from "./desk";

interface Props {
  choices: Choices;
  begin: Begin;
}

export function XiangqiCard({ choices, begin }: Props) {
  const { t } = useWords();
  const [terms, setTerms] = useState({ time: "", side: "red" });
  const play = (more: Partial<Form>) => begin({ action: "play", game: "xiangqi", ...terms, ...more });
  return (
    <GameCard game="xiangqi" onHost={(internet) => play({ action: "host", internet })}>
      <Options>
        <Choice
          label="menu.clock.label"
          name="time"
          values={choices.clocks}
          chosen={terms.time}
          text={(time) => time || t("menu.clock.none")}
          onChoose={(time) => setTerms({ ...terms, time })}
        />
        <Choice
          label="computer.side.label"
          name="side"
          values={choices.sides}
          chosen={terms.side}
          text={(side) => t(`computer.side.${side}`)}
          onChoose={(side) => setTerms({ ...terms, side })}
        />
      </Options>
      <h3>{t("menu.home.alone.label")}</h3>
      <Opponent label="computer.menu.label" game="xiangqi" choices={choices} onPlay={(level) => play({ level })} />
      <div class="buttons">
        <a class="button" href="lessons">
          {t("lesson.title")}
        </a>
        <a class="button" href="puzzles">
          {t("puzzle.title")}
        </a>
        <Button name="library" label="library.menu.label" onClick={() => begin({ action: "library" })} />
        <Button name="hot_seat" label="menu.hot_seat.label" onClick={() => play({})} />
      </div>
    </GameCard>
  );
}

export function TetrisCard({ choices, begin }: Props) {
  const { t } = useWords();
  const [terms, setTerms] = useState({ mode: "versus", players: 2, rounds: 1 });
  const play = (more: Partial<Form>) => begin({ action: "play", game: "tetris", ...more });
  return (
    <GameCard game="tetris" onHost={(internet) => play({ action: "host", internet, ...terms })}>
      <Options>
        <Choice
          label="menu.players.label"
          name="players"
          values={choices.players}
          chosen={terms.players}
          onChoose={(players) => setTerms({ ...terms, players })}
        />
        <Choice
          label="terms.mode"
          name="mode"
          values={choices.modes.host}
          chosen={terms.mode}
          text={(mode) => t(`well.mode.${mode}`)}
          onChoose={(mode) => setTerms({ ...terms, mode })}
        />
        <Choice
          label="terms.rounds.label"
          name="rounds"
          values={choices.rounds}
          chosen={terms.rounds}
          onChoose={(rounds) => setTerms({ ...terms, rounds })}
        />
      </Options>
      <h3>{t("menu.home.alone.label")}</h3>
      <Opponent label="menu.bot.label" game="tetris" choices={choices} onPlay={(level) => play({ level })} />
      <div class="buttons">
        {choices.modes.play.map((mode) => (
          <Button
            key={mode}
            name={mode}
            title={t(`well.goal.${mode}`)}
            label={`well.mode.${mode}`}
            onClick={() => play({ mode })}
          />
        ))}
      </div>
    </GameCard>
  );
}

interface CardProps {
  game: Game;
  onHost(internet: boolean): void;
  children: ComponentChildren;
}

/** The answer to the one thing that duel cannot know, where the friend is, also opens the game. */
function GameCard({ game, onHost, children }: CardProps) {
  const { t } = useWords();
  return (
    <section class={`start card ${game}`} aria-label={t(`link.game.${game}`)}>
      <Banner game={game} />
      <h2>{t(`link.game.${game}`)}</h2>
      <fieldset>
        <legend>{t("start.where")}</legend>
        <div class="reach">
          {["here", "elsewhere"].map((reach) => (
            <button
              key={reach}
              type="button"
              name={reach}
              class="primary"
              title={t(`menu.reach.${reach}.help`)}
              onClick={() => onHost(reach === "elsewhere")}
            >
              {t(`menu.reach.${reach}.label`)}
              <small>{t(`menu.reach.${reach}.detail`)}</small>
            </button>
          ))}
        </div>
      </fieldset>
      {children}
    </section>
  );
}

function Options({ children }: { children: ComponentChildren }) {
  const { t } = useWords();
  return (
    <details>
      <summary class="quiet">{t("menu.host_options.label")}</summary>
      <div class="settings">{children}</div>
    </details>
  );
}

function Choice<Value extends string | number>({ label, ...rest }: Parameters<typeof Segments<Value>>[0]) {
  const { t } = useWords();
  return (
    <fieldset>
      <legend>{label && t(label)}</legend>
      <Segments {...rest} />
    </fieldset>
  );
}

interface OpponentProps {
  label: string;
  game: Game;
  choices: Choices;
  onPlay(level: number): void;
}

function Opponent({ label, game, choices, onPlay }: OpponentProps) {
  const { t } = useWords();
  const [level, setLevel] = useState(choices.usual_level);
  return (
    <div class="opponent">
      <Button name="computer" icon="play" label={label} onClick={() => onPlay(level)} />
      <label class="quiet">
        {t("computer.level.label")}
        <select name="level" value={level} onChange={(event) => setLevel(Number(event.currentTarget.value))}>
          {choices.levels[game].map((value) => (
            <option key={value} value={value}>
              {value}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}
