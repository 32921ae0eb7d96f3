import { Lessons } from "../lessons/Lessons";
import { BackToReview } from "../puzzles/Puzzles";
import { useRequest } from "../shell/request";
import { startPage } from "../shell/start";
import { useWords } from "../shell/words";

function Local() {
  const { t } = useWords();
  const request = useRequest();
  const back = location.search === "?review" && <BackToReview />;
  const onwards = (
    <a class="button primary" href={back ? "review" : "puzzles"}>
      {t(back ? "puzzle.back" : "puzzle.title")}
    </a>
  );
  return <Lessons ask={(asked) => request("lessons", asked)} onwards={onwards} back={back} />;
}

void startPage(<Local />);
