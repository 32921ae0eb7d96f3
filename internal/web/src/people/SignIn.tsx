import { useEffect, useState } from "preact/hooks";
import { useAction } from "../hub/action";
import { type Player, request } from "../hub/api";
import { CardPage } from "../hub/CardPage";
import { hubArgument, onLoopback, roomCodeIn } from "../hub/invite";
import { isVisible } from "../hub/visitor";
import { Invitation } from "../play/Invitation";
import { Button } from "../shell/buttons";
import { onFields } from "../shell/forms";
import { useWindowEvent } from "../shell/hooks";
import { CodeField, NameField } from "../shell/JoinFields";
import { Alert } from "../shell/notices";
import { siteUrl } from "../shell/site";
import { useWords } from "../shell/words";
import { forgetPlayer, lookAtCode, refreshAccount, signInLink, useAccount } from "./api";

/** A code that signs someone in, with its QR code, its link and its command. */
export function SignInCode({ code }: { code: string }) {
  const { t } = useWords();
  return (
    <>
      <p class="sign-in-code">{code}</p>
      <Invitation link={signInLink(code)} command={`duel player sign-in ${code} --hub ${hubArgument()}`} />
      {onLoopback() && <p class="quiet">{t("front.loopback")}</p>}
    </>
  );
}

/** The page of a link with a code. It uses the code up only at a click, which a link's preview does not make. */
export function SignInPage() {
  useWindowEvent("hashchange", () => location.reload());
  return <SignIn given={roomCodeIn(location.hash)} title="people.sign_in" onDone={() => location.replace(siteUrl())} />;
}

/** The titles of the refusals that a code overcomes. */
export const NEEDS_CODE = new Map([
  ["join-code", "people.closed"],
  ["signed-out", "people.signed_out"],
]);

/** Stands in for a page until a code has been given. */
export const CodeFirst = ({ title }: { title: string }) => <SignIn title={title} onDone={() => location.reload()} />;

function SignIn({ given, title, onDone }: { given?: string; title: string; onDone(): void }) {
  const { t } = useWords();
  const { run, problem } = useAction();
  const [found, setFound] = useState<{ code: string; holder: Player }>();
  const look = (code: string) => run(async () => setFound({ code, holder: await lookAtCode(code) }));
  useEffect(() => {
    void refreshAccount();
    if (given) void look(given);
  }, []);

  if (given && !found && !problem) return null;
  return (
    <CardPage>
      {found ? (
        <Confirmation {...found} onDone={onDone} />
      ) : (
        <form class="invited" onSubmit={onFields((field) => look(roomCodeIn(field("code"))))}>
          <h2>{t(title)}</h2>
          <p>{t("people.sign_in_text")}</p>
          <CodeField label={t("people.code")} code={given} placeholder="HUB-XXX-XXX-XXX" />
          <Alert text={problem} />
          <Button type="submit" name="look" class="primary" label="people.go_on" />
        </form>
      )}
    </CardPage>
  );
}

function Confirmation({ code, holder, onDone }: { code: string; holder: Player; onDone(): void }) {
  const { t } = useWords();
  const account = useAccount();
  const { run, problem } = useAction();
  const [nameless, setNameless] = useState(false);
  if (!account) return null;
  const needsName = !holder.id && !account.id;
  const replaced = holder.id && account.id !== holder.id && account.name;

  function submit(name: string) {
    const lacking = needsName && !isVisible(name);
    setNameless(lacking);
    if (lacking) return;
    void run(async () => {
      await request("session", { code, name });
      if (holder.id || needsName) forgetPlayer();
      onDone();
    });
  }

  return (
    <form class="invited" onSubmit={onFields((field) => submit(field("name")))}>
      <h2>{holder.id ? t("people.sign_in_as", { name: holder.name }) : t("people.welcome")}</h2>
      {replaced && <p>{t("people.replaces", { name: replaced })}</p>}
      {needsName && <NameField />}
      <Alert text={nameless ? t("front.need_name") : problem} />
      <Button type="submit" name="sign_in" class="primary" label={holder.id ? "people.sign_in" : "page.join"} />
    </form>
  );
}
