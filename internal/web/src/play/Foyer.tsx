import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Diagram } from "../board/Diagram";
import { placementOf, START } from "../board/position";
import { Header } from "../shell/Header";
import { useWords } from "../shell/words";
import { Match, USAGE } from "./Match";
import type { Seat } from "./seat";

/** The page before there is a match to show: a sheet on an idle board. */
export function Foyer({ children }: { children: ComponentChildren }) {
  const { t } = useWords();
  useEffect(() => {
    document.title = t("page.title");
  }, [t]);
  return (
    <div class="stage foyer">
      <Header usage={USAGE} />
      <main class="table">
        <Diagram placement={placementOf(START)} title={t("page.board")} />
        <div class="veil">{children}</div>
      </main>
    </div>
  );
}

/** The match, once its first view has come. Until then, a notice that shows only if the wait is long. */
export function Seated({ seat }: { seat: Seat }) {
  const { t } = useWords();
  if (seat.view) return <Match seat={seat} view={seat.view} />;
  return (
    <main class="connecting">
      <h1>{t("page.connecting")}</h1>
    </main>
  );
}
