import { Lessons } from "../lessons/Lessons";
import { BackToReview } from "../puzzles/Puzzles";
import { useHome } from "../shell/home";
import { useRequest } from "../shell/request";
import { startPage } from "../shell/start";
import { useWords } from "../shell/words";

function Local() {
  const { t } = useWords();
  const request = useRequest();
  const back = location.search === "?review" && <BackToReview />;
  const home = useHome();
  // Only the start page's server has the starter puzzles.
  const puzzles = home && new URL("puzzles", new URL(home.url, location.href)).href;
  const next = back ? "review" : puzzles;
  const onwards = next && (
    <a class="button primary" href={next}>
      {t(back ? "puzzle.back" : "puzzle.title")}
    </a>
  );
  return <Lessons ask={(asked) => request("lessons", asked)} onwards={onwards} back={back} />;
}

void startPage(<Local />);
