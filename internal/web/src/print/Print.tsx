import { useEffect, useState } from "preact/hooks";
import { SIDES, type Side } from "../board/position";
import { BackToReview } from "../puzzles/Puzzles";
import { Sources } from "../puzzles/Sources";
import { Button } from "../shell/buttons";
import { useTitle } from "../shell/hooks";
import { Alert } from "../shell/notices";
import { type Reply, useRequest, useViewerQuery } from "../shell/request";
import { Segments } from "../shell/Segments";
import { range } from "../shell/util";
import { useWords } from "../shell/words";
import { InkDefs, InkDiagram } from "./InkDiagram";

// The Go package printout's types, which are documented there.
interface Diagram {
  number: number;
  fen: string;
  last: string | null;
  title: string;
  caption: string;
  answer: string;
}

interface Printout {
  title: string;
  paragraphs: { moves: string; diagram: Diagram | null; comment: string; variations: string[] }[];
  diagrams: Diagram[];
  total: number;
}

/** printout.MaxDiagrams. */
const MAX_DIAGRAMS = 240;
const CHOICES = {
  kind: ["game", "moves", "problems"],
  size: ["6", "4", "12"],
  bottom: SIDES,
} as const;

/** The choices are in the address, so that a reload keeps them. */
function useChoices() {
  const [query, setQuery] = useState(() => new URLSearchParams(location.search));
  const one = <Value extends string>(name: string, values: readonly Value[]) =>
    (values.find((value) => value === query.get(name)) ?? values[0]) as Value;
  function choose(change: Record<string, string>) {
    const next = new URLSearchParams({ ...Object.fromEntries(query), ...change });
    history.replaceState(null, "", `?${next}`);
    setQuery(next);
  }
  return {
    kind: one("kind", CHOICES.kind),
    size: one("size", CHOICES.size),
    bottom: one("bottom", CHOICES.bottom),
    first: Number(query.get("first")) || 1,
    source: query.get("source") ?? "",
    choose,
  };
}

/** What a review has open, as it will be on paper, under the choices that are not printed. */
export function Print() {
  const { t, sideName } = useWords();
  const request = useRequest();
  const viewer = useViewerQuery();
  const { kind, size, bottom, first, source, choose } = useChoices();
  const [{ value: printout, refused }, setReply] = useState<Reply<Printout>>({});

  useTitle(printout?.title ?? t("print.print"));
  useEffect(() => {
    let wanted = true;
    const query = new URLSearchParams({ kind, source, first: String(first) });
    void request<Printout>(`study/printout?${query}`).then((reply) => wanted && setReply(reply));
    return () => {
      wanted = false;
    };
  }, [kind, first, source, viewer]);

  const total = printout?.total ?? 0;
  const starts = range(Math.ceil(total / MAX_DIAGRAMS)).map((index) => index * MAX_DIAGRAMS + 1);
  return (
    <>
      <header class="print-choices card">
        <BackToReview />
        <Segments
          name="kind"
          label={t("print.what")}
          values={CHOICES.kind}
          chosen={kind}
          text={(value) => t(`print.kind.${value}`)}
          onChoose={(value) => choose({ kind: value, first: "1" })}
        />
        <Button name="print" class="primary" icon="print" label="print.print" disabled={!printout} onClick={print} />
        <Segments
          name="bottom"
          label={t("page.flip")}
          values={CHOICES.bottom}
          chosen={bottom}
          text={(side) => t("print.below", { side: sideName(side) })}
          onChoose={(value) => choose({ bottom: value })}
        />
        {kind !== "game" && (
          <Segments
            name="size"
            label={t("print.size")}
            values={["4", "6", "12"]}
            chosen={size}
            text={(count) => t("print.per_page", { count })}
            onChoose={(value) => choose({ size: value })}
          />
        )}
        {kind === "problems" && <Sources source={source} onChoose={(value) => choose({ source: value, first: "1" })} />}
        {starts.length > 1 && (
          <select
            aria-label={t("print.which")}
            value={first}
            onChange={({ currentTarget }) => choose({ first: currentTarget.value })}
          >
            {starts.map((start) => (
              <option key={start} value={start}>{`${start}–${Math.min(start + MAX_DIAGRAMS - 1, total)}`}</option>
            ))}
          </select>
        )}
        <Alert text={refused} />
      </header>
      <InkDefs />
      <main>
        {printout && printout.paragraphs.length > 0 && <Game printout={printout} bottom={bottom} />}
        {printout && printout.diagrams.length > 0 && <Sheets printout={printout} bottom={bottom} size={Number(size)} />}
      </main>
    </>
  );
}

interface Props {
  printout: Printout;
  bottom: Side;
}

function Figure({ diagram: { number, fen, last, title, caption }, bottom }: { diagram: Diagram; bottom: Side }) {
  return (
    <figure>
      <InkDiagram fen={fen} last={last} bottom={bottom} />
      <figcaption>
        {title && <b>{`${number}. ${title}`}</b>}
        {caption}
      </figcaption>
    </figure>
  );
}

function Game({ printout: { title, paragraphs }, bottom }: Props) {
  return (
    <article class="paper">
      <h1>{title}</h1>
      <div class="columns">
        {paragraphs.map(({ moves, diagram, comment, variations }, index) => (
          <section key={index}>
            {moves && <p class="main-line">{moves}</p>}
            {diagram && <Figure diagram={diagram} bottom={bottom} />}
            {comment && <p>{comment}</p>}
            {variations.map((variation) => (
              <p key={variation} class="variation">{`(${variation})`}</p>
            ))}
          </section>
        ))}
      </div>
    </article>
  );
}

/** The answers start a page of their own, so that they can be kept back. */
function Sheets({ printout: { title, diagrams }, bottom, size }: Props & { size: number }) {
  const { t } = useWords();
  const answered = diagrams.filter(({ answer }) => answer);
  return (
    <>
      {range(Math.ceil(diagrams.length / size)).map((page) => (
        <article key={page} class="paper" data-size={size}>
          <h1>{title}</h1>
          <div class="figures">
            {diagrams.slice(page * size, (page + 1) * size).map((diagram) => (
              <Figure key={diagram.number} diagram={diagram} bottom={bottom} />
            ))}
          </div>
        </article>
      ))}
      {answered.length > 0 && (
        <article class="paper answers">
          <h1>{t("print.answers")}</h1>
          <div class="columns">
            {answered.map(({ number, title, answer }) => (
              <p key={number}>
                <b>{`${number}. ${title}`}</b>
                {answer}
              </p>
            ))}
          </div>
        </article>
      )}
    </>
  );
}
