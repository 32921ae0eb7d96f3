import type { TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import { Icon, IconButton } from "../shell/Icon";
import { useWords } from "../shell/words";
import type { Studied } from "./study";
import type { Sample } from "./view";

export function Coach({ study, view }: Studied) {
  const { t } = useWords();
  const { silent, done, total, report, tally } = view.coach;
  const analyse = () => study.send({ action: "analyze" });

  function body() {
    if (silent) return <p class="quiet">{t("study.refused.in_match")}</p>;
    if (total > 0) {
      return (
        <>
          <label class="quiet">
            {t("study.analysing", { done, total })}
            <progress value={done} max={total} />
          </label>
          <button type="button" name="stop" onClick={() => study.send({ action: "stop" })}>
            {t("study.stop")}
          </button>
        </>
      );
    }
    if (report.length < 2) {
      return (
        <>
          <p class="quiet">{t("study.coach_text")}</p>
          <button type="button" name="analyze" class="primary" disabled={view.length === 0} onClick={analyse}>
            <Icon name="graph" />
            {t("study.analyse")}
          </button>
        </>
      );
    }
    return (
      <>
        <Graph
          report={report}
          at={view.in_variation ? -1 : view.at}
          onGo={(number) => study.send({ action: "main", number })}
        />
        <p class="tally quiet">{tally.join("\n")}</p>
        <div class="buttons">
          <button type="button" name="mistake" onClick={() => study.send({ action: "mistake" })}>
            {t("study.next_mistake")}
          </button>
          <IconButton icon="rematch" label={t("study.analyse_again")} onClick={analyse} />
        </div>
      </>
    );
  }

  return (
    <section class="coach card" aria-label={t("study.coach")}>
      {body()}
    </section>
  );
}

/** Red's share fills the graph from below, and Black's from above. Places are percentages. */
function Graph({ report, at, onGo }: { report: readonly Sample[]; at: number; onGo(ply: number): void }) {
  const { t } = useWords();
  const [pointed, setPointed] = useState<Sample>();
  const last = report.length - 1;
  const x = ({ ply }: Sample) => (100 * ply) / last;
  const y = ({ lead }: Sample) => 50 - 46 * lead;
  const curve = report.map((sample) => `${x(sample)} ${y(sample)}`).join("L");
  const current = report[at];

  function point(event: TargetedPointerEvent<HTMLElement>) {
    const box = event.currentTarget.getBoundingClientRect();
    const ply = Math.max(0, Math.min(last, Math.round(((event.clientX - box.left) / box.width) * last)));
    setPointed(report[ply]);
    if (event.buttons === 1 && ply !== at) onGo(ply);
  }

  return (
    <div
      class="graph"
      role="img"
      aria-label={t("study.graph")}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={() => setPointed(undefined)}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="share" d={`M0 100L${curve}V100z`} />
        <path class="level" d="M0 50h100" />
        <path class="curve" d={`M${curve}`} />
        {current && <path class="now" d={`M${x(current)} 0v100`} />}
      </svg>
      {report
        .filter(({ verdict }) => verdict)
        .map((sample) => (
          <i key={sample.ply} class={sample.verdict} style={{ left: `${x(sample)}%`, top: `${y(sample)}%` }} />
        ))}
      {pointed && <span>{`${pointed.name}  ${pointed.eval}`}</span>}
    </div>
  );
}
