// Runs before Neo4j Browser starts, and fills the storage that Browser starts from.
(() => {
  const { login, favorites, style } = JSON.parse(document.getElementById("versehue").textContent);
  const change = (key, empty, edit) => {
    const stored = JSON.parse(localStorage.getItem(`neo4j.${key}`)) ?? empty;
    localStorage.setItem(`neo4j.${key}`, JSON.stringify(edit(stored)));
  };
  // What the user has changed in Browser stays until versehue has something new to give.
  const whenNew = (name, value, apply) => {
    if (localStorage.getItem(`versehue.${name}`) === JSON.stringify(value)) return;
    apply();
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
  whenNew("style", style, () => change("grass", {}, (rules) => ({ ...style, ...rules, ...style })));
  whenNew("favorites", favorites, () => {
    const ours = Object.entries(favorites).map(([name, content]) => ({ id: `versehue-${name}`, folder: "versehue", content }));
    change("documents", [], (all) => [...all.filter(({ id }) => !id?.startsWith("versehue-")), ...ours]);
    change("folders", [], (all) => [...all.filter(({ id }) => id !== "versehue"), { id: "versehue", name: "versehue" }]);
  });

  // Browser fetches its makers' news and analytics scripts unless these names are taken.
  window.Canny = () => {};
  window.analytics = {};
})();
