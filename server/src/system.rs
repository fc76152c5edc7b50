//! What the server asks of the operating system: signals, open files and priority.

use std::io;

/// Resolves when the server is asked to stop.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // With a handler in place, a limit on file size fails the write instead of ending the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

/// Raises the limit on open files, and returns how many of the wanted connections then fit.
#[cfg(unix)]
pub fn make_room_for_connections(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    /// For the database, and for telling those over the limit so.
    const SPARE_FILES: u64 = 100;

    let needed = wanted as u64 + SPARE_FILES;
    let limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < needed) {
        let current = Some(limit.maximum.map_or(needed, |maximum| maximum.min(needed)));
        let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
    let files = getrlimit(Resource::Nofile).current.unwrap_or(needed).min(needed);
    let fitting = files.saturating_sub(SPARE_FILES).max(1) as usize;
    if fitting < wanted {
        tracing::warn!("the system allows {files} open files, so at most {fitting} connections");
    }
    fitting
}

#[cfg(not(unix))]
pub fn make_room_for_connections(wanted: usize) -> usize {
    wanted
}

/// Lets the server's other threads go before this one. Only Linux gives a thread its own priority.
pub fn yield_to_other_threads() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
