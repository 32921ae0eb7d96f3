import { useState } from "preact/hooks";
import { Button } from "../shell/buttons";
import { Dialog } from "../shell/Dialog";
import { onFields } from "../shell/forms";
import { Header, LeaveButton } from "../shell/Header";
import { inField, useExpiry, useTitle, useWindowEvent } from "../shell/hooks";
import { CodeField, NameField } from "../shell/JoinFields";
import { Alert, Message } from "../shell/notices";
import { useRequest } from "../shell/request";
import { Preference } from "../shell/Settings";
import { useWords } from "../shell/words";
import { type Begin, type Form, useBegin, useSaved, useView, type View } from "./desk";
import { TetrisCard, XiangqiCard } from "./Games";
import { OpenList, SavedList } from "./Lists";

const USAGE = ["start.use.invite", "start.use.join", "start.use.closing"];
/** Most requests are answered sooner, and should not flash a dialog. */
const PATIENCE_MS = 400;
/** A request has room for this much of a pasted message, in any script. */
const MAX_PASTE = 1000;

/** The page that a double-click on duel opens. */
export function Start() {
  const { t } = useWords();
  const { view, stopped } = useView();
  useTitle("duel");
  if (stopped) {
    return (
      <Message title={t("start.stopped")}>
        <p>{t("start.stopped_text")}</p>
      </Message>
    );
  }
  return view ? <Desk view={view} /> : null;
}

function Desk({ view: { choices, open, problem, ...view } }: { view: View }) {
  const { t } = useWords();
  const request = useRequest();
  const [typed, setTyped] = useState<string>();
  const [nameProblem, setNameProblem] = useState<string>();
  const name = typed ?? view.name;
  const { form, refused, busy, begin, cancel } = useBegin(typed ?? "");
  const { saved, refused: unlisted } = useSaved(open);
  const joining = form?.action === "join";

  async function saveName() {
    setNameProblem((await request("start/name", { name })).refused);
  }

  // An unfinished match comes above the buttons, which must not then move from under a finger.
  if (!saved) return null;
  const offered = saved.filter(({ action }) => action === "resume").slice(0, 1);
  return (
    <div class="front desk">
      <Header title="duel" atHome usage={USAGE} silent>
        <LeaveButton
          name="quit"
          label="menu.key.quit"
          question={open.length > 0 ? t("start.quit_question") : ""}
          onLeave={() => request("start/quit", {})}
        />
      </Header>
      <main>
        <Alert text={problem ?? nameProblem ?? unlisted} />
        <OpenList open={open} />
        <SavedList name="unfinished" title="start.unfinished" saved={offered} begin={begin} />
        <section class="you card">
          <NameField value={name} onInput={(event) => setTyped(event.currentTarget.value)} onChange={saveName} />
          <Join begin={begin} refused={joining ? refused : undefined} />
        </section>
        <XiangqiCard choices={choices} begin={begin} />
        <TetrisCard choices={choices} begin={begin} />
        <SavedList
          name="saved"
          title="menu.more.saved.label"
          saved={saved.filter((game) => !offered.includes(game))}
          begin={begin}
        />
        <Preference name="language" />
      </main>
      {busy && form && <Waiting form={form} onCancel={cancel} />}
      {refused && !joining && (
        <Dialog title="duel" onClose={cancel}>
          <Alert text={refused} />
        </Dialog>
      )}
    </div>
  );
}

/** A paste joins at once, unless it is meant for another field. The address is asked for once a code has failed. */
function Join({ begin, refused }: { begin: Begin; refused: string | undefined }) {
  const { t } = useWords();
  const [invite, setInvite] = useState("");
  const [needsAddress, setNeedsAddress] = useState(false);
  if (refused && invite && !needsAddress) setNeedsAddress(true);

  function join(text: string, address?: string) {
    setInvite(text);
    begin({ action: "join", invite: text, address });
  }

  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text").trim().slice(0, MAX_PASTE);
    const field = document.querySelector<HTMLInputElement>("[name=code]");
    const forOther = inField(event) && event.target !== field;
    if (!text || !field || forOther || document.querySelector("dialog")) return;
    event.preventDefault();
    field.value = text.replace(/\s+/g, " ");
    join(text);
  });

  return (
    <form class="code-form" onSubmit={onFields((field) => join(field("code"), field("address")))}>
      <CodeField label={t("start.have_code")} code={undefined} />
      <Button type="submit" name="join" label="page.join" />
      <Alert text={refused} />
      {needsAddress && (
        <label class="field address">
          <span class="quiet">{t("start.address_too")}</span>
          <input name="address" placeholder="192.168.1.20" maxLength={200} autocomplete="off" spellcheck={false} />
        </label>
      )}
    </form>
  );
}

function Waiting({ form, onCancel }: { form: Form; onCancel(): void }) {
  const { t } = useWords();
  const [shown, setShown] = useState(false);
  useExpiry(true, PATIENCE_MS, () => setShown(true));
  if (!shown) return null;
  return (
    <Dialog title={t(form.action === "join" ? "internet.looking" : "page.connecting")} onClose={onCancel}>
      <Button name="cancel" label="page.cancel" onClick={onCancel} />
    </Dialog>
  );
}
