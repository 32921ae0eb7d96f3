// A browser may forbid storage, or hold something else under our key. The page then works without memory.

export function recall<T>(key: string): Partial<T> {
  try {
    return { ...JSON.parse(localStorage.getItem(`duel.${key}`) ?? "{}") };
  } catch {
    return {};
  }
}

export function remember(key: string, value: object) {
  try {
    localStorage.setItem(`duel.${key}`, JSON.stringify(value));
  } catch {}
}
