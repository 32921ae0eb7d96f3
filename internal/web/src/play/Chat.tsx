import { useLayoutEffect, useRef } from "preact/hooks";
import { Entry } from "../shell/Entry";
import { useWords } from "../shell/words";
import type { Act, View } from "./view";

const MAX_LINE = 300;

export function Chat({ view, act }: { view: View; act: Act }) {
  const { t } = useWords();
  const log = useRef<HTMLDivElement>(null);
  const latest = view.chat.at(-1)?.id;

  useLayoutEffect(() => {
    if (latest !== undefined) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [latest]);

  return (
    <section class="chat card">
      <h2>{t("page.chat")}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long chat must scroll by keyboard */}
      <div ref={log} class="lines" role="log" aria-label={t("page.chat")} tabIndex={0}>
        {view.chat.map((line) => (
          <p key={line.id} class={line.mine ? "mine" : undefined}>
            <bdi class="from">{line.from}</bdi> <bdi class="text">{line.text}</bdi>
          </p>
        ))}
      </div>
      {view.can.includes("say") && (
        <Entry
          name="chat"
          label={t("page.say")}
          button={t("page.send")}
          maxLength={MAX_LINE}
          prose
          onEnter={(text) => act("say", text)}
        />
      )}
    </section>
  );
}
