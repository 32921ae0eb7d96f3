import { ReviewPuzzles, StarterPuzzles } from "../puzzles/Puzzles";
import { startPage } from "../shell/start";

void startPage(location.search === "?review" ? <ReviewPuzzles /> : <StarterPuzzles />);
