import { Review } from "../review/Review";
import { startPage } from "../shell/start";

void startPage(<Review />);
