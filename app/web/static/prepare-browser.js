// Runs before Neo4j Browser starts, and fills the storage that Browser starts from.
(() => {
  const { login, favorites, style } = JSON.parse(document.getElementById("versehue").textContent);
  const stored = (key) => JSON.parse(localStorage.getItem(key));
  const change = (key, empty, edit) => localStorage.setItem(`neo4j.${key}`, JSON.stringify(edit(stored(`neo4j.${key}`) ?? empty)));
  // What the user has changed in Browser stays until versehue has something new to give. `apply` gets what it gave last.
  const whenNew = (name, value, apply) => {
    if (localStorage.getItem(`versehue.${name}`) === JSON.stringify(value)) return;
    apply(stored(`versehue.${name}`) ?? {});
    localStorage.setItem(`versehue.${name}`, JSON.stringify(value));
  };

  whenNew("settings", 1, () =>
    change("settings", {}, (settings) => ({
      ...settings,
      initCmd: `:guide ${location.origin}/guide.html`,
      useReadTransactions: true,
      autoComplete: false, // else every picture gains the ties that are under the threshold
      allowCrashReports: false,
      allowUserStats: false,
    })),
  );
  whenNew("login", login, () =>
    change("connections", {}, () => ({
      allConnectionIds: ["$$discovery"],
      connectionsById: { $$discovery: { id: "$$discovery", name: "$$discovery", type: "bolt", ...login } },
    })),
  );

  // No picture has a node with this label, so only ":style reset" takes its rule away, and nothing makes another.
  if (!stored("neo4j.grass")?.["node.VersehueStyle"]) localStorage.removeItem("versehue.style");
  whenNew("style", style, () =>
    change("grass", {}, (rules) => {
      // A later rule wins, and Browser makes up rules for labels that have none.
      const others = Object.entries(rules).filter(([selector]) => !(selector in style));
      return { node: {}, relationship: {}, ...Object.fromEntries(others), ...style };
    }),
  );

  whenNew("favorites", favorites, (given) => {
    change("documents", [], (all) => {
      const name = ({ id }) => id?.match(/^versehue-(.*)/)?.[1];
      const renewed = all.flatMap((saved) => {
        if (!name(saved) || saved.content !== given[name(saved)]) return saved;
        return name(saved) in favorites ? { ...saved, content: favorites[name(saved)] } : [];
      });
      const lacking = Object.keys(favorites).filter((query) => !all.some((saved) => name(saved) === query));
      return [...renewed, ...lacking.map((query) => ({ id: `versehue-${query}`, folder: "versehue", content: favorites[query] }))];
    });
    change("folders", [], (all) => (all.some(({ id }) => id === "versehue") ? all : [...all, { id: "versehue", name: "versehue" }]));
  });

  // The Overview panel lies over a picture's nodes. No setting closes it, but once closed it stays so.
  new MutationObserver((_, observer) => {
    const toggle = document.querySelector('[title="Collapse the node properties display"]');
    if (!toggle) return;
    observer.disconnect();
    toggle.click();
  }).observe(document.documentElement, { childList: true, subtree: true });

  // Browser fetches its makers' news and analytics scripts unless these names are taken.
  window.Canny = () => {};
  window.analytics = {};
})();
