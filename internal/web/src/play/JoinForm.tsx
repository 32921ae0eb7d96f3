import { Button } from "../shell/buttons";
import { codeIn } from "../shell/code";
import { onFields } from "../shell/forms";
import { CodeField, NameField } from "../shell/JoinFields";
import { Alert } from "../shell/notices";
import { useWords } from "../shell/words";
import type { Role } from "./codeCheck";
import type { Credentials } from "./credentials";

const TITLES = {
  xiangqi: { player: "page.invited", spectator: "page.invited_to_watch" },
  tetris: { player: "arcade.invited", spectator: "arcade.invited_to_watch" },
};

interface Props {
  game: keyof typeof TITLES;
  credentials: Credentials;
  /** What the link's code is for, if that is known. */
  role: Role | undefined;
  /** Why the host has refused the last attempt, if it has. */
  denial: string;
  onJoin(name: string, code: string): void;
}

/** The card on which a host's visitor joins either game. It takes a click, so a link's preview takes no seat. */
export function JoinForm({ game, credentials, role, denial, onJoin }: Props) {
  const { t } = useWords();
  const watches = role === "spectator";
  const roleLabel = watches ? "page.watch" : "page.take_seat";

  const onSubmit = onFields((field) => {
    const code = field("code", credentials.code);
    const pastedSeatLink = /http:\/\/\S+&seat=\w+/.exec(code)?.[0];
    if (pastedSeatLink) location.assign(pastedSeatLink);
    else onJoin(field("name", credentials.name).trim(), codeIn(code));
  });

  return (
    <form class="card sheet entry-card" onSubmit={onSubmit}>
      <h2>{t(TITLES[game][role ?? "player"])}</h2>
      {!watches && <NameField defaultValue={credentials.name} />}
      {(denial || !role) && <CodeField label={t("page.code")} code={credentials.code} />}
      <Alert text={denial} />
      <Button type="submit" name="join" class="primary" label={role && !denial ? roleLabel : "page.join"} />
    </form>
  );
}
