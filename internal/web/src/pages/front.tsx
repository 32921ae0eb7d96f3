import { Door } from "../hub/Door";
import { Front } from "../hub/Front";
import { startPage } from "../shell/start";

void startPage(location.pathname.endsWith("/join") ? <Door /> : <Front />);
