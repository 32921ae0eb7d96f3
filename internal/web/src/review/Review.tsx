import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Lines } from "../analysis/Lines";
import { type Analysis, useAnalysis } from "../analysis/live";
import { Overlay } from "../analysis/Overlay";
import { Arrow } from "../board/Arrow";
import { Board } from "../board/Board";
import { generalOf, opposite, placementOf, SIDES, type Side } from "../board/position";
import { Explorer } from "../library/Explorer";
import { type Gathered, gather, isBulk, pickedOf } from "../library/files";
import { useImporter } from "../library/importer";
import { type Query, scopeOf } from "../library/query";
import { useShelf } from "../library/shelf";
import { Header, LeaveButton } from "../shell/Header";
import { HomeLink, useHome } from "../shell/home";
import { useExpiry, useTitle } from "../shell/hooks";
import { Connecting, Message } from "../shell/notices";
import { useSound } from "../shell/sound";
import { useWords } from "../shell/words";
import { Coach } from "./Coach";
import { Encodings } from "./Encodings";
import { GameCard } from "./GameCard";
import { Games, type Source } from "./Games";
import { useImport, useKeys } from "./input";
import { Moves, Steps } from "./Moves";
import { OpenTabs } from "./OpenTabs";
import { PositionCard } from "./PositionCard";
import { QuestionDialog } from "./QuestionDialog";
import { Setup } from "./Setup";
import { type Notice, type StudyProps, useStudy } from "./study";
import { Tools } from "./Tools";
import type { View } from "./view";

const USAGE = [
  "page.use_moving",
  "study.use.steps",
  "study.use.variations",
  "study.use.coach",
  "analysis.use",
  "library.use",
  "study.use.files",
];
const NOTICE_MS = 6000;

/** The whole page of a study. */
export function Review() {
  const { t } = useWords();
  const { study, view, online, question, notice } = useStudy();

  useTitle(`${view?.title ?? t("study.review")} · ${t("page.title")}`);
  useExpiry(notice, NOTICE_MS, () => study.notify());

  // Only the tab that has left goes home by itself. Another may have been closed by duel's stopping.
  const home = useHome();
  const leaving = useRef(false);
  useLayoutEffect(() => {
    if (home && view?.closed && leaving.current) location.replace(home.url);
  }, [view?.closed]);

  function leave() {
    leaving.current = true;
    void study.send({ action: "leave" });
  }

  if (!view) return <Connecting />;
  if (view.closed) {
    return <Message title={t("study.closed")}>{home ? <HomeLink /> : <p>{t("page.closed")}</p>}</Message>;
  }
  return (
    <>
      <Workspace
        study={study}
        view={view}
        onLeave={leave}
        notice={online ? notice : { text: t("study.stopped"), bad: true }}
      />
      {question && <QuestionDialog question={question} />}
    </>
  );
}

/** Whether nothing has been done yet with the current game. */
const untouched = (view: View) => !view.unsaved && view.at === 0 && view.coach.total === 0 && view.tabs.length === 0;

function Workspace({ study, view, notice, onLeave }: StudyProps & { notice: Notice | undefined; onLeave(): void }) {
  const { t } = useWords();
  const shared = { study, view };
  const [bottom, setBottom] = useState<Side>(location.search === "?bottom=black" ? "black" : "red");
  /** The set-up tool: the FEN letter of a piece to place, "" to erase, or nothing to move pieces. */
  const [tool, setTool] = useState<string>();
  const shelf = useShelf(shared);
  const importer = useImporter();
  const usualList = view.file.games > 1 && view.library.id === 0 ? "file" : "library";
  // A fresh page with nothing on it, or with a choice of games, starts at the list.
  const [list, setList] = useState<Source | undefined>(() =>
    untouched(view) && view.file.games !== 1 && view.file.number <= 1 && view.library.id === 0 ? usualList : undefined,
  );
  const [choosingEncoding, setChoosingEncoding] = useState(false);
  /** The last file that was opened from this page. */
  const [openFile, setOpenFile] = useState<File>();
  /** The explorer's move that the pointer is on. */
  const [pointed, setPointed] = useState<string>();

  // After a refusal the dialog stays open, so that pasted text is kept.
  async function open(record: File | string) {
    const opened = await study.load(record);
    if (!opened) return;
    if (typeof record !== "string") setOpenFile(record);
    setList(opened.file.games > 1 && opened.file.number === 1 && !opened.unsaved ? "file" : undefined);
  }

  function add(files: Promise<Gathered>) {
    setList("add");
    void importer.add(files);
  }

  // One record is opened, unless it is dropped on the library.
  const adding = list === "add" || (list === "library" && scopeOf(shelf.search.query) !== "own");
  function addDropped(data: DataTransfer) {
    const forLibrary = adding || isBulk(data);
    if (forLibrary) add(gather(data));
    return forLibrary;
  }
  const addOpenFile =
    openFile?.name === view.file.name
      ? () => add(Promise.resolve({ files: pickedOf([openFile]), unreadable: [] }))
      : undefined;

  function listFound(query: Query) {
    shelf.setSearch({ query, order: "date", page: 0 });
    setList("library");
  }

  const hovering = useImport(open, addDropped);
  useKeys(study, view);
  const mayAnalyse = !view.setup && !view.coach.silent;
  const analysis = useAnalysis(mayAnalyse ? view.node : undefined);
  const addLine = (moves: string[], number: number) =>
    study.send({ action: "line", text: moves.join(" "), number, node: view.node });

  // On a phone, the buttons that change the whole board are far down the page.
  useEffect(() => void scrollTo(0, 0), [view.setup === null, view.file.name]);
  useEffect(
    () => void document.querySelector(".table")?.scrollIntoView({ block: "nearest" }),
    [view.file.number, view.library.id],
  );

  return (
    <div class={`review stage spreads flanked ${view.setup ? "arranging" : ""}`}>
      <Header usage={USAGE}>
        <LeaveButton name="leave" label="page.leave" onLeave={onLeave} />
      </Header>
      <main>
        <StudyBoard {...shared} bottom={bottom} tool={tool} analysis={analysis} pointed={pointed} />
        <div class="line">
          {view.setup ? (
            <Setup {...shared} tool={tool} onTool={setTool} />
          ) : (
            <>
              <Steps {...shared} onFlip={() => setBottom(opposite(bottom))} />
              <PositionCard {...shared} />
              <Moves {...shared} />
              {mayAnalyse && <Lines analysis={analysis} bottom={bottom} onAdd={addLine} />}
            </>
          )}
        </div>
        <div class="about">
          <OpenTabs {...shared} />
          <GameCard
            {...shared}
            shelf={shelf}
            notice={notice}
            onChoose={() => setList(usualList)}
            onEncoding={() => setChoosingEncoding(true)}
          />
          {!view.setup && <Explorer {...shared} onList={listFound} onPoint={setPointed} />}
          {!view.setup && <Coach {...shared} />}
          <Tools {...shared} bottom={bottom} />
        </div>
        <p class="spoken" aria-live="polite">
          {view.spoken}
        </p>
        <div class="toast" role="status">
          {notice && <p class={notice.bad ? "bad" : undefined}>{notice.text}</p>}
        </div>
      </main>
      {list && (
        <Games
          {...shared}
          source={list}
          shelf={shelf}
          importer={importer}
          notice={notice}
          onSource={setList}
          onOpen={open}
          onAddFile={addOpenFile}
          onClose={() => setList(undefined)}
        />
      )}
      {choosingEncoding && <Encodings {...shared} notice={notice} onClose={() => setChoosingEncoding(false)} />}
      {hovering && <p class="drop-zone">{t(adding ? "library.drop" : "study.drop")}</p>}
    </div>
  );
}

interface BoardProps extends StudyProps {
  bottom: Side;
  tool: string | undefined;
  analysis: Analysis;
  pointed: string | undefined;
}

function StudyBoard({ study, view, bottom, tool, analysis, pointed }: BoardProps) {
  const placement = useMemo(() => placementOf(view.fen), [view.fen]);
  const sound = useSound();
  const before = useRef({ at: view.at, pieces: placement.size });
  useEffect(() => {
    if (view.at === before.current.at + 1) sound(placement.size < before.current.pieces ? "capture" : "move");
    before.current = { at: view.at, pieces: placement.size };
  });

  const marks = {
    lastMove: view.last ?? undefined,
    check: view.check ? generalOf(placement, view.turn) : undefined,
    faults: view.setup?.points,
  };
  const arrow = pointed && view.legal.includes(pointed) ? pointed : view.coach.better;
  const placing = view.setup && tool !== undefined;
  const sides = view.setup ? SIDES : [view.turn];
  return (
    <div class="table">
      <Board
        placement={placement}
        bottom={bottom}
        movable={placing ? [] : sides}
        legal={view.legal}
        marks={marks}
        onMove={(text) => study.send({ action: "move", text })}
        onCancel={(point) => placing && point && study.send({ action: "put", text: tool + point })}
      />
      <Overlay analysis={analysis} bottom={bottom} />
      {arrow && <Arrow move={arrow} bottom={bottom} />}
    </div>
  );
}
