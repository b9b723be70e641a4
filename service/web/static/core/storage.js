// What the browser remembers. Storage can be full or forbidden; then a value lasts as long as the page does.

function shelf(area) {
  const unsaved = new Map();
  return {
    get(name, fallback = null) {
      try {
        return (
          (unsaved.has(name) ? unsaved.get(name) : JSON.parse(window[area].getItem(`pathmark.${name}`))) ?? fallback
        );
      } catch {
        return fallback;
      }
    },
    /** Null forgets it. */
    set(name, value) {
      try {
        unsaved.delete(name);
        window[area].removeItem(`pathmark.${name}`);
        if (value != null) window[area].setItem(`pathmark.${name}`, JSON.stringify(value));
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const lasting = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
