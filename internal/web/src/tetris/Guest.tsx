import { useMemo, useState } from "preact/hooks";
import { SealedSocket } from "../link/sealed";
import { useCodeCheck } from "../play/codeCheck";
import { type Credentials, credentialsFor, credentialsOfLink, saveCredentials } from "../play/credentials";
import { refusalText } from "../play/host";
import { JoinForm } from "../play/JoinForm";
import { Header } from "../shell/Header";
import { useWindowEvent } from "../shell/hooks";
import { siteUrl } from "../shell/site";
import { useWords } from "../shell/words";
import { Arcade } from "./Arcade";
import type { Source } from "./game";

/** web.pageProtocol. */
const PROTOCOL = { game: "tetris-page", version: 2 };

/** The page of a friend who has only a browser. */
export function Guest() {
  const words = useWords();
  const [credentials, setCredentials] = useState(credentialsOfLink);
  const [denial, setDenial] = useState("");
  const check = useCodeCheck(credentials.code);
  useWindowEvent("hashchange", () => location.reload());

  function join(name: string, code: string) {
    history.replaceState(null, "", `#${code}`);
    setCredentials(saveCredentials({ ...credentialsFor(code), name, active: true }));
  }

  function onDenied(reason: string) {
    setDenial(refusalText(words, reason));
    setCredentials(saveCredentials({ ...credentials, active: false }));
  }

  if (!check || check.code !== credentials.code) return null;
  const watches = check.role === "spectator";
  if (credentials.active) return <Visit credentials={credentials} watches={watches} onDenied={onDenied} />;

  return (
    <div class="arcade">
      <Header title={words.t("link.game.tetris")} panels={{}} silent />
      <main>
        <div class="cover">
          <JoinForm game="tetris" credentials={credentials} role={check.role} denial={denial} onJoin={join} />
        </div>
      </main>
    </div>
  );
}

interface VisitProps {
  credentials: Credentials;
  watches: boolean;
  onDenied(reason: string): void;
}

function Visit({ credentials, watches, onDenied }: VisitProps) {
  const { t } = useWords();
  const source = useMemo<Source>(() => {
    const { name, code, token } = credentials;
    // The code with the same token gives the seat back, in a match of any size.
    const guest = { ...PROTOCOL, name: name || t("page.guest"), code, token, returning: false, binary: true };
    const url = new URL(siteUrl("visit").replace(/^http/, "ws"));
    return {
      journal: watches ? undefined : `visit.${token}`,
      dialer: { pingUrl: () => siteUrl("ping"), dial: () => new SealedSocket(url, guest, onDenied) },
    };
  }, []);
  return <Arcade source={source} onClosed={() => saveCredentials({ ...credentials, active: false })} />;
}
