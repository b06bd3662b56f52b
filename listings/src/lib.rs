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
pub const GAMES: &[Game] = &[];
