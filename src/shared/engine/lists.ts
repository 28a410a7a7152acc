/** The items under their keys, in order. It is `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** How often each value occurs. */
export function occurrences<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The items that pass a test, or all of them if none does. */
export function preferring<T>(items: readonly T[], test: (item: T) => boolean): T[] {
  const passed = items.length > 1 ? items.filter(test) : [];
  return passed.length > 0 ? passed : [...items];
}

/** The sum of an amount for each item. */
export function sumOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** Splits a list before each item that `starts` a group. No group is empty. */
export function splitBefore<T>(items: readonly T[], starts: (item: T, before: T) => boolean): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && !starts(item, group.at(-1) as T)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Remembers what a function gives for each key. */
export function cached<T, Key = string>(make: (key: Key) => T): (key: Key) => T {
  const made = new Map<Key, T>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as T;
  };
}
