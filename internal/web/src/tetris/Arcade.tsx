import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "../shell/buttons";
import { Header, LeaveButton } from "../shell/Header";
import { HomeLink } from "../shell/home";
import { useTitle, useWindowEvent } from "../shell/hooks";
import { PlayersButton } from "../shell/players";
import { usePage } from "../shell/prefs";
import { Segments } from "../shell/Segments";
import { joinDetails } from "../shell/util";
import { useWords } from "../shell/words";
import { Card, PhaseCard } from "./Cards";
import { useSettings } from "./controls";
import { Game, type Intent, type Invitation, type Source, type State } from "./game";
import { InputMapper } from "./input";
import { HowToPlay, Options } from "./Options";
import { Screen } from "./Screen";
import { type Scene, say } from "./scene";
import { TouchPad } from "./TouchPad";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const STOPS: Record<string, string> = {
  replaced: "arcade.replaced",
  full: "arcade.elsewhere",
  broken: "arcade.broken",
};

interface Props {
  /** It must stay the same. */
  source: Source;
  /** For a hub's room, whose address only the page knows. */
  invitation?: Invitation;
  onClosed?(): void;
}

/** The page of a Tetris game, for any seat and any carrier. */
export function Arcade({ source, invitation, onClosed }: Props) {
  const { t } = useWords();
  const settings = useSettings();
  const { controls } = settings;
  const [state, setState] = useState<State>({ status: {}, online: false });
  const game = useMemo(() => new Game(source, setState), [source]);
  const mapper = useMemo(() => new InputMapper(game), [game]);
  const { scene, stopped } = state;
  const { home } = usePage().setup;
  const quitting = useRef(false);

  function ask(intent: Intent) {
    quitting.current ||= intent.do === "quit";
    game.ask(intent);
  }

  const { das_ms, arr_ms, soft_drop } = controls;
  useLayoutEffect(() => game.tune({ das_ms, arr_ms, soft_drop }), [game, das_ms, arr_ms, soft_drop]);
  useEffect(() => () => game.close(), [game]);
  useLayoutEffect(() => {
    if (scene?.closed) onClosed?.();
  }, [scene?.closed]);
  useLayoutEffect(() => {
    if (home && quitting.current && state.over) location.replace(home);
  }, [state.over]);
  // A group's match passes through its host's tab, so the browser asks before it closes that.
  useWindowEvent("beforeunload", (event) => {
    const underWay = scene && scene.round > 0 && scene.phase !== "match_over";
    if (underWay && scene.relaying && !stopped) event.preventDefault();
  });

  const title = t("link.game.tetris");
  useTitle(joinDetails([scene?.can.ready && scene.link && `${t("well.hint.ready")}?`, title, "duel"]));
  const coarse = useMemo(() => matchMedia("(pointer: coarse)").matches, []);
  const touch = (controls.touch === "auto" ? coarse : controls.touch === "on") && scene?.seated && !scene.closed;
  const screen = useMemo(() => <Screen game={game} mapper={mapper} controls={controls} />, [game, mapper, controls]);
  const panels = { settings: <Options settings={settings} />, help: <HowToPlay keys={controls.keys} /> };

  return (
    <div class={touch ? "arcade touch" : "arcade"} data-phase={scene?.phase} data-effects={controls.effects}>
      <Header title={title} panels={panels}>
        <PlayersButton />
        {scene && !stopped && <Commands scene={scene} ask={ask} />}
      </Header>
      <main>
        {screen}
        {scene && <Status scene={scene} state={state} />}
        {stopped && (
          <Card title={t(STOPS[stopped] ?? "arcade.closed")}>
            {stopped !== "full" && stopped in STOPS && (
              <button type="button" name="reload" class="primary" onClick={() => location.reload()}>
                {t("arcade.play_here")}
              </button>
            )}
            <HomeLink />
          </Card>
        )}
        {!stopped && !scene && <Card title={t("well.connecting")} />}
        {!stopped && scene && (
          <PhaseCard scene={scene} status={{ invitation, ...state.status }} replay={state.replay} ask={ask} />
        )}
      </main>
      {scene?.replay && <ReplayBar scene={scene} ask={ask} />}
      {touch && <TouchPad mapper={mapper} />}
    </div>
  );
}

interface Controlled {
  scene: Scene;
  ask(intent: Intent): void;
}

function Commands({ scene, ask }: Controlled) {
  const { t } = useWords();
  if (scene.closed) return null;
  const [{ targeting, gone }] = scene.players;
  const atStake = !scene.watching && scene.round > 0 && scene.phase !== "match_over";
  let question = scene.link ? "well.quit.match" : "well.quit.game";
  if (scene.relaying && gone) question = "groups.quit_for_all";
  return (
    <>
      {targeting && scene.seated && (
        <button type="button" name="target" class="leave" title={t("arcade.target")} onClick={() => ask({ do: "aim" })}>
          ◎ {t(`groups.targeting.${targeting}`)}
        </button>
      )}
      {scene.can.undo && (
        <IconButton name="undo" icon="takeback" label="well.control.undo" onClick={() => ask({ do: "undo" })} />
      )}
      {scene.can.pause && !scene.replay && <PauseButton scene={scene} ask={ask} />}
      <LeaveButton
        name="quit"
        label="well.control.quit"
        question={atStake ? t(question) : ""}
        onLeave={() => ask({ do: "quit" })}
      />
    </>
  );
}

function PauseButton({ scene: { paused }, ask }: Controlled) {
  return (
    <IconButton
      name="pause"
      icon={paused ? "play" : "pause"}
      label={paused ? "well.hint.resume" : "well.control.pause"}
      onClick={() => ask({ do: "pause", on: !paused })}
    />
  );
}

/** The link's state, and for a screen reader what the canvas shows of the player's own well. */
function Status({
  scene: { link, players, closed, advice },
  state: { online, status },
}: {
  scene: Scene;
  state: State;
}) {
  const { t } = useWords();
  const [{ score, lines, landing, call_outs }] = players;
  const details = link && [
    `${t(status.path ? `internet.path.${status.path}` : "well.link.ping")} ${link.ping} ms`,
    link.loss > 0 && `${t("well.link.loss")} ${link.loss}%`,
    link.spectators > 0 && t("well.link.spectators", { count: link.spectators }),
  ];
  const lost = !closed && (!online || link?.lost);
  return (
    <>
      <p class={lost ? "link lost" : "link"}>{lost ? t("well.link.title") : joinDetails(details ?? [])}</p>
      <p
        class="spoken tally"
        data-pieces={landing.number}
        data-landed={players.map((p) => p.landing.number).join(" ")}
        data-checksums={players.map((p) => p.checksum).join(" ")}
      >
        {`${t("well.label.score")} ${score}, ${t("well.label.lines")} ${lines}`}
      </p>
      <p class="spoken" role="status">
        {[...call_outs, advice].map((label) => say(t, label)).join(" ")}
      </p>
    </>
  );
}

function ReplayBar({ scene, ask }: Controlled) {
  const { t } = useWords();
  if (!scene.replay) return null;
  const { at, length, speed } = scene.replay;
  return (
    <footer class="replay">
      <IconButton name="back" icon="previous" label="arcade.piece_back" onClick={() => ask({ do: "step" })} />
      <PauseButton scene={scene} ask={ask} />
      <IconButton name="forward" icon="next" label="arcade.piece_on" onClick={() => ask({ do: "step", on: true })} />
      <input
        type="range"
        name="position"
        aria-label={t("well.replay.jump")}
        max={length}
        value={at}
        onInput={(event) => ask({ do: "seek", value: event.currentTarget.valueAsNumber })}
      />
      <Segments
        name="speed"
        label={t("well.replay.speed")}
        values={SPEEDS}
        chosen={speed}
        text={(value) => `${value}×`}
        onChoose={(value) => ask({ do: "speed", value })}
      />
      {!scene.solo && (
        <IconButton name="follow" icon="eye" label="well.replay.follow" onClick={() => ask({ do: "follow" })} />
      )}
      <Button
        name="play_on"
        label="well.replay.play_on"
        disabled={!scene.can.play_on}
        onClick={() => ask({ do: "play_on" })}
      />
    </footer>
  );
}
