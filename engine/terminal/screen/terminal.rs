//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::panic;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

/// The terminal in raw mode, on its alternate screen, reporting the mouse.
pub struct FullScreen(Terminal<CrosstermBackend<Stdout>>);

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        #[cfg(unix)]
        restore_on_signals()?;
        let screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // Held so that a signal cannot restore the terminal in the middle of a frame.
        let _output = io::stdout().lock();
        self.0.draw(render).map(drop)
    }

    /// Deals with the keys that concern the terminal itself. Returns whether this was one.
    pub fn handle(&mut self, event: &Event) -> io::Result<bool> {
        let Event::Key(KeyEvent {
            code,
            modifiers: KeyModifiers::CONTROL,
            kind: KeyEventKind::Press,
            ..
        }) = event
        else {
            return Ok(false);
        };
        match code {
            #[cfg(unix)]
            KeyCode::Char('z') => {
                restore();
                signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                take_over()?;
            }
            KeyCode::Char('l') => {}
            _ => return Ok(false),
        }
        // A resize, unlike `clear`, redraws everything without asking the terminal where its cursor is.
        let size = self.0.size()?;
        self.0.resize(size.into())?;
        Ok(true)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Does nothing the second time. Errors are ignored: they mean that the terminal has gone.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// This has a thread of its own, since after a hang-up the main one may never return from its read.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let _output = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
