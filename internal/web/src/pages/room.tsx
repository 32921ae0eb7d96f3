import { Room } from "../hub/Room";
import { startPage } from "../shell/start";

void startPage(<Room />);
