import { useEffect, useState } from "preact/hooks";
import type { StudyProps } from "../review/study";
import type { GamePage, GameSummary } from "../review/view";
import { useWords } from "../shell/words";
import { useLibrary } from "./answer";
import { OWN, type Query, type Search } from "./query";

export const PAGE_SIZE = 100;

/** Where in a search the game on the board was found, so that its neighbours can be opened. */
interface Place {
  search: Search;
  id: number;
  /** It is -1 while the game is not among the results. */
  index: number;
  total: number;
}

export type Shelf = ReturnType<typeof useShelf>;

/** What the page remembers of the library while its list is closed. */
export function useShelf({ study, view }: StudyProps) {
  const { t } = useWords();
  const ask = useLibrary();
  const [search, setSearch] = useState<Search>({ query: view.library.browse ? {} : OWN, order: "", page: 0 });
  const [place, setPlace] = useState<Place>();
  /** The games of the last deletion, until it is undone. */
  const [deleted, setDeleted] = useState<number[]>([]);

  // A deletion or an import moves the game among the search's results, or out of them.
  useEffect(() => {
    if (!place) return undefined;
    let wanted = true;
    const { query, order } = place.search;
    void ask<Pick<Place, "index" | "total">>("place", { query, page: { order }, game: place.id }).then(({ value }) => {
      if (wanted && value) setPlace((current) => (current === place ? { ...place, ...value } : current));
    });
    return () => {
      wanted = false;
    };
  }, [view.library.version]);

  const warn = (text: string | undefined) => text && study.notify({ text, bad: true });

  async function open(game: GameSummary, from: Omit<Place, "id">) {
    const opened = await study.send({ action: "saved", text: game.key, found: from.search.query });
    if (opened) setPlace({ ...from, id: game.number });
  }

  async function openAt(index: number, from: Search) {
    const page = { order: from.order, offset: index, size: 1 };
    const { value, refused } = await ask<GamePage>("find", { query: from.query, page });
    warn(refused);
    const game = value?.games[0];
    if (game) await open(game, { search: from, index, total: value.total });
    return game !== undefined;
  }

  /** Deletes the games that a query chooses, or restores them if they are deleted ones. */
  async function toggle(query: Query) {
    const { value: ids = [], refused } = await ask<number[]>("delete", { query });
    setDeleted(query.deleted ? [] : ids);
    if (query.deleted) study.notify({ text: t("library.restored", { count: ids.length }), bad: false });
    warn(refused);
  }

  return {
    search,
    setSearch,
    place: place?.id === view.library.id ? place : undefined,
    open,
    openAt,
    deleted,
    toggle,
    undo: () => toggle({ deleted: true, ids: deleted }),
  };
}
