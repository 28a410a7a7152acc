// What a page asks of the browser.

/** Whether a key is meant for something else than the page: for a field, or for the browser. */
export function isForOthers({ target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return altKey || ctrlKey || metaKey || (target instanceof HTMLInputElement && target.type === "search");
}

/** What `pageHtml` gave the script. */
export function pageData<T>(): T {
  return JSON.parse(document.getElementById("data")?.textContent ?? "") as T;
}

/** The page's `main`, emptied of what it shows with scripts off. */
export function emptiedMain(): HTMLElement {
  const main = document.querySelector("main") as HTMLElement;
  main.replaceChildren();
  document.body.classList.add("scripted");
  return main;
}

/** Puts the state of the view after the `#` of the address, where Back and a reload find it again. */
export function setFragment(text: string): void {
  try {
    history.replaceState(null, "", `#${text}`);
  } catch {
    // In a course site's frame the page has no address of its own, and then nothing is lost but this.
  }
}

/** The browser's storage. Where it is forbidden or full, a page goes on without it. */
export const stored = {
  get(key: string): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  set(key: string, value: string): void {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Only a reload will miss it.
    }
  },
};

/** Saves a text as a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
