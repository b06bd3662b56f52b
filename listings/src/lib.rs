//! The games bundled with typein, as the text of their listings.
//!
//! ```
//! for game in typein_listings::GAMES {
//!     println!("{} for {}: {} lines", game.title, game.machine, game.source.lines().count());
//! }
//! ```

/// One game for one machine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Game {
    /// What `typein run` calls it. Versions for different machines share a name.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// The machine, as `--machine` names it.
    pub machine: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// The listing.
    pub source: &'static str,
}

/// Every game. Of two with one name, the first is the default.
pub const GAMES: &[Game] = &[
    Game {
        name: "krazy-katapilla",
        title: "Krazy Katapilla",
        machine: "spectrum48",
        summary: "A fruit machine with Hold, Nudge, Gamble and a growing caterpillar.",
        source: include_str!("../spectrum/krazy-katapilla.bas"),
    },
    Game {
        name: "crimbo",
        title: "Crimbo",
        machine: "c64",
        summary: "Jab 16 presents down the right chimneys with keys 1-4. Ten lines of BASIC.",
        source: include_str!("../c64/crimbo.bas"),
    },
    Game {
        name: "gravedigger",
        title: "Gravedigger",
        machine: "spectrum48",
        summary: "Find the graveyard's gate by midnight, past three skeletons.",
        source: include_str!("../spectrum/gravedigger.bas"),
    },
    Game {
        name: "gravedigger",
        title: "Gravedigger",
        machine: "c64",
        summary: "Find the graveyard's gate by midnight, past three skeletons.",
        source: include_str!("../c64/gravedigger.bas"),
    },
];
