import { useState } from "preact/hooks";
import { useAction } from "../hub/action";
import { type Player, request } from "../hub/api";
import { Paged } from "../hub/Paged";
import { PlayerLink } from "../hub/parts";
import { whenText } from "../hub/text";
import { SignInCode } from "../people/SignIn";
import { Button } from "../shell/buttons";
import { Dialog } from "../shell/Dialog";
import { onFields } from "../shell/forms";
import { Alert } from "../shell/notices";
import { Segments } from "../shell/Segments";
import { joinDetails } from "../shell/util";
import { useWords } from "../shell/words";

const REFRESH_MS = 2000;
const FILTERS = ["here", "all", "banned"] as const;

interface Member extends Player {
  seen: string;
  here: boolean;
  in_room: boolean;
  name_fixed: boolean;
  banned: boolean;
  reason: string;
}

/** Who is here, who has ever been, and what the operator can do about each. */
export function Players() {
  const { t } = useWords();
  const [only, setOnly] = useState<(typeof FILTERS)[number]>("here");
  const [managed, setManaged] = useState<{ member: Member; refresh(): void }>();

  function close() {
    managed?.refresh();
    setManaged(undefined);
  }

  return (
    <>
      <Segments
        name="only"
        label={t("operator.tab.players")}
        values={FILTERS}
        chosen={only}
        text={(filter) => t(`operator.only.${filter}`)}
        onChoose={setOnly}
      />
      <section class="list card">
        <Paged<Member>
          key={only}
          route="operator/players"
          filter={{ only }}
          everyMs={REFRESH_MS}
          empty={t("people.nobody")}
        >
          {(members, refresh) => (
            <ol class="members">
              {members.map((member) => (
                <Row key={member.id} member={member} onManage={() => setManaged({ member, refresh })} />
              ))}
            </ol>
          )}
        </Paged>
      </section>
      {managed && (
        <Dialog title={managed.member.name} onClose={close}>
          <Manage member={managed.member} onDone={close} />
        </Dialog>
      )}
    </>
  );
}

function Row({ member, onManage }: { member: Member; onManage(): void }) {
  const words = useWords();
  const { t } = words;
  const place = t(member.in_room ? "operator.in_room" : "operator.in_lobby");
  const details = member.banned
    ? [t("operator.only.banned"), member.reason]
    : [member.here ? place : t("operator.seen", { time: whenText(words, member.seen) })];
  return (
    <li>
      <i class={member.here && !member.banned ? "presence here" : "presence"} />
      <div>
        <p class="named">
          <PlayerLink player={member} />
        </p>
        <p class="quiet">{joinDetails(details)}</p>
      </div>
      <Button
        name="manage"
        aria-label={`${t("operator.manage")} ${member.name}`}
        onClick={onManage}
        label="operator.manage"
      />
    </li>
  );
}

function Manage({ member, onDone }: { member: Member; onDone(): void }) {
  const { t } = useWords();
  const { run, problem } = useAction();
  const [code, setCode] = useState<string>();
  const route = `operator/players/${member.id}`;
  const send = (action: string, body: object) => run(() => request(`${route}/${action}`, body).then(onDone));
  const recover = () => run(async () => setCode((await request<{ code: string }>(`${route}/recover`, {})).code));

  if (code) {
    return (
      <>
        <p>{t("operator.recovered", { name: member.name })}</p>
        <SignInCode code={code} />
      </>
    );
  }
  return (
    <>
      <form
        class="code-form"
        onSubmit={onFields((field) => send("rename", { name: field("name"), fixed: field("fixed") !== "" }))}
      >
        <label class="field">
          <span class="quiet">{t("operator.name")}</span>
          <input name="name" required maxLength={32} autocomplete="off" defaultValue={member.name} />
        </label>
        <Button type="submit" name="rename" label="people.rename" />
        <label class="tick">
          <input type="checkbox" name="fixed" defaultChecked />
          {t("operator.fix_name")}
        </label>
      </form>
      <Alert text={problem} />
      {member.banned ? (
        <Button name="unban" onClick={() => send("unban", {})} label="operator.unban" />
      ) : (
        <form class="code-form" onSubmit={onFields((field) => send("ban", { reason: field("reason") }))}>
          <label class="field">
            <span class="quiet">{t("operator.reason")}</span>
            <input name="reason" maxLength={300} autocomplete="off" />
          </label>
          <Button type="submit" name="ban" label="operator.ban" />
        </form>
      )}
      <p class="quiet">{t("operator.recover_text")}</p>
      <Button name="recover" onClick={recover} label="operator.recover" />
    </>
  );
}
