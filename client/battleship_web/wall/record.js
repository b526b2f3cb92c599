// What a game's public record says about one seat's waters. Nothing here is inferred.

/** Each cell called against this seat, with its mark: miss, hit, sunk or called. */
export function marks(game, seat) {
  const sunk = sunkShips(game, seat);
  const latest = game.volleys[game.volleys.length - 1];
  return against(game, seat).flatMap((volley) =>
    volley.cells.map((cell, index) => ({
      cell,
      // Only rules that name each hit say which cells a sunk ship covered.
      mark: sunk.has(volley.ships?.[index]) ? "sunk" : (volley.marks?.[index] ?? "called"),
      count: volley.marks ? null : volley.hits,
      last: volley === latest,
    })),
  );
}

export function sunkShips(game, seat) {
  return new Set(against(game, seat).flatMap((volley) => volley.sunk));
}

function against(game, seat) {
  return game.volleys.filter((volley) => volley.by !== seat);
}
