//! Borrowing the terminal, and giving it back in order however the debugger ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use debugger::Session;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::{Interface, view};
use crate::console;

/// Between drawings while the machine runs.
const REFRESH: Duration = Duration::from_millis(66);

/// A signal to end the process does so at once, unless the terminal has to be given back first.
struct Signals {
    terminal_is_free: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
}

fn signals() -> Result<&'static Signals> {
    static SIGNALS: OnceLock<Signals> = OnceLock::new();
    if let Some(signals) = SIGNALS.get() {
        return Ok(signals);
    }
    let signals = Signals { terminal_is_free: Arc::new(true.into()), received: Arc::default() };
    for &signal in TERM_SIGNALS {
        flag::register_conditional_default(signal, Arc::clone(&signals.terminal_is_free))?;
        flag::register(signal, Arc::clone(&signals.received))?;
    }
    Ok(SIGNALS.get_or_init(|| signals))
}

/// The terminal in raw mode, on its alternate screen.
pub(super) struct Terminal {
    terminal: DefaultTerminal,
    signals: &'static Signals,
    drawn: Option<Instant>,
    /// The machine's clock when it was last drawn.
    drawn_at: machine::Cycles,
}

impl Terminal {
    pub(super) fn take_over() -> Result<Self> {
        let signals = signals()?;
        // This also makes a panic restore the terminal before its message is printed.
        let terminal = ratatui::try_init().context("cannot take over the terminal")?;
        signals.terminal_is_free.store(false, Ordering::SeqCst);
        console::divert();
        Ok(Self { terminal, signals, drawn: None, drawn_at: machine::Cycles::default() })
    }

    /// Whether the process has been asked to end.
    pub(super) fn is_signalled(&self) -> bool {
        self.signals.received.load(Ordering::SeqCst)
    }

    /// Draws the interface if it has changed, then gives it the keys that come within `patience`.
    pub(super) fn serve(
        &mut self,
        interface: &mut Interface,
        session: &mut Session,
        mut patience: Duration,
    ) -> Result<()> {
        console::take_diverted().lines().for_each(|line| interface.remark(line));
        let now = session.machine().hardware().now();
        let is_due =
            self.drawn.is_none_or(|drawn| drawn.elapsed() >= REFRESH && now != self.drawn_at);
        if interface.take_changed() || is_due {
            self.terminal.draw(|frame| view::draw(frame, interface, session))?;
            (self.drawn, self.drawn_at) = (Some(Instant::now()), now);
        }
        while event::poll(std::mem::take(&mut patience))? {
            match event::read()? {
                Event::Key(key) if !key.is_release() => {
                    interface.press(key, session);
                    // A command gets its turn before any that was typed or pasted after it.
                    if matches!(key.code, KeyCode::Enter | KeyCode::F(_)) {
                        break;
                    }
                }
                Event::Resize(..) => self.drawn = None,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        ratatui::restore();
        console::end_diversion();
        self.signals.terminal_is_free.store(true, Ordering::SeqCst);
    }
}
