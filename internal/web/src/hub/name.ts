import { useEffect, useState } from "preact/hooks";
import { fetchAbout } from "./api";

/** The name that the hub's operator gave it, which also becomes the tab's title. */
export function useHubName(): string {
  const [name, setName] = useState("duel");
  useEffect(() => {
    fetchAbout().then(
      (about) => about.name && setName(about.name),
      () => {},
    );
  }, []);
  useEffect(() => {
    document.title = name;
  }, [name]);
  return name;
}
