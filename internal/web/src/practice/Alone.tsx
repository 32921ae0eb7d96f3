import type { ComponentChildren } from "preact";
import { useAction } from "../hub/action";
import { roomUrl, signIn } from "../hub/api";
import { CardPage, RefusalPage } from "../hub/CardPage";
import { VisitorName } from "../hub/parts";
import { usePolled } from "../hub/polling";
import { isVisible, useVisitor } from "../hub/visitor";
import { refreshAccount } from "../people/api";
import { Button } from "../shell/buttons";
import { onFields } from "../shell/forms";
import { Alert } from "../shell/notices";
import { useWords } from "../shell/words";
import { useOpensItself } from "../tournament/follow";

interface Props {
  /** Whether the page must wait while its player has a game against a person. */
  needsEngine: boolean;
  children: ComponentChildren;
}

/** Surrounds each page for a player alone. It asks a stranger's name, and gives way to a tournament's game. */
export function Alone({ needsEngine, children }: Props) {
  const { t } = useWords();
  const { answer: call, error, refresh } = usePolled<{ tournament?: string; in_play?: string }>("call");
  useOpensItself(call?.tournament);

  if (error?.reason === "sign-in") return <Introduction onDone={refresh} />;
  if (error && (error.final || !call)) return <RefusalPage refusal={error} />;
  if (!call) return null;
  if (!needsEngine || !call.in_play) return <>{children}</>;
  return (
    <CardPage>
      <Alert text={t("practice.in_play")} />
      <a class="button primary" href={roomUrl({ id: call.in_play })}>
        {t("front.return")}
      </a>
    </CardPage>
  );
}

function Introduction({ onDone }: { onDone(): void }) {
  const { t } = useWords();
  const visitor = useVisitor();
  const { run, problem } = useAction();

  function submit() {
    if (!isVisible(visitor.name)) return visitor.showProblem(t("front.need_name"));
    return run(() => signIn(visitor.name.trim()).then(refreshAccount).then(onDone));
  }

  return (
    <CardPage>
      <form class="invited" onSubmit={onFields(submit)}>
        <h2>{t("practice.title")}</h2>
        <p>{t("practice.who")}</p>
        <VisitorName visitor={visitor} />
        <Alert text={visitor.problem?.text ?? problem} />
        <Button type="submit" name="go" class="primary" label="practice.go_on" />
      </form>
    </CardPage>
  );
}
