import { useState } from "preact/hooks";
import { useAction } from "../hub/action";
import { request, signIn } from "../hub/api";
import { Button, IconButton } from "../shell/buttons";
import { Dialog } from "../shell/Dialog";
import { onFields } from "../shell/forms";
import { NameField } from "../shell/JoinFields";
import { Alert } from "../shell/notices";
import { siteUrl } from "../shell/site";
import { useWords } from "../shell/words";
import { type Account, forgetPlayer, newDeviceCode, playerUrl, refreshAccount, useAccount } from "./api";
import { MuteList } from "./Mute";
import { SignInCode } from "./SignIn";

/** How long a code for another device is good: hubapi.DeviceCodeMinutes. */
const CODE_MINUTES = 10;

/** The header's button for the visitor's own name, devices and mutes. */
export function AccountButton({ operator }: { operator: boolean }) {
  const { t } = useWords();
  const account = useAccount();
  const [open, setOpen] = useState(false);

  function show() {
    setOpen(true);
    void refreshAccount();
  }

  return (
    <>
      <IconButton name="account" icon="person" label="people.you" onClick={show} />
      {open && account && (
        <Dialog title={account.name ?? t("people.you")} onClose={() => setOpen(false)}>
          {account.id ? <SignedIn account={account} id={account.id} /> : <Stranger />}
          {operator && <a href={siteUrl("operator")}>{t("operator.title")}</a>}
        </Dialog>
      )}
    </>
  );
}

function Stranger() {
  const { t } = useWords();
  return (
    <>
      <p>{t("people.stranger")}</p>
      <a class="button primary" href={siteUrl("sign-in")}>
        {t("people.with_code")}
      </a>
    </>
  );
}

async function signOut() {
  await request("me/sign-out", {});
  forgetPlayer();
  location.assign(siteUrl());
}

/** For a browser whose player is banned, and so has no account to show. */
export function SignOutButton() {
  const { run } = useAction();
  return <Button name="sign_out" onClick={() => run(signOut)} label="people.sign_out" />;
}

function SignedIn({ account, id }: { account: Account; id: string }) {
  const { t } = useWords();
  const { run, problem } = useAction();
  const [shown, setShown] = useState<{ code: string; lasting: boolean }>();
  const { name = "", name_fixed, devices = 1, muted = [] } = account;
  const showCode = (lasting: boolean) => run(async () => setShown({ ...(await newDeviceCode(lasting)), lasting }));
  const signOutOthers = () => run(() => request("me/sign-out", { others: true }).then(refreshAccount));

  if (shown) {
    return (
      <>
        <p>{shown.lasting ? t("people.return_text", { name }) : t("people.add_text", { minutes: CODE_MINUTES })}</p>
        {shown.lasting ? <p class="sign-in-code">{shown.code}</p> : <SignInCode code={shown.code} />}
        <Alert text={problem} />
        {shown.lasting && <Button name="leave" class="primary" onClick={() => run(signOut)} label="people.sign_out" />}
      </>
    );
  }
  return (
    <>
      {!name_fixed && (
        <form
          class="code-form"
          onSubmit={onFields((field) => run(() => signIn(field("name")).then(() => location.reload())))}
        >
          <NameField defaultValue={name} />
          <Button type="submit" name="rename" label="people.rename" />
        </form>
      )}
      <Alert text={problem} />
      <a href={playerUrl(id)}>{t("people.your_page")}</a>
      <h3>{t("people.devices", { count: devices })}</h3>
      <div class="buttons">
        <Button name="add_device" onClick={() => showCode(false)} label="people.add_device" />
        <Button name="sign_out" onClick={() => (devices > 1 ? run(signOut) : showCode(true))} label="people.sign_out" />
        {devices > 1 && <Button name="sign_out_others" onClick={signOutOthers} label="people.sign_out_others" />}
      </div>
      {muted.length > 0 && <h3>{t("people.muted")}</h3>}
      <MuteList players={muted} />
    </>
  );
}
