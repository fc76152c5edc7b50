//! The working thread: it holds the engine's state, and carries out one command at a time.

use std::{io, iter};

use super::command::{Brief, Lengthy};
use super::dispatcher::Task;
use super::error::CommandError;
use super::go::Go;
use super::info::{NO_MOVE, Reporter};
use super::job::Job;
use super::options;
use super::output::Output;
use super::state::State;
use crate::movegen::Color;
use crate::movegen::perft::Perft;
use crate::search::Searcher;
use crate::search::bench::bench;

pub struct Engine {
    state: State,
    output: Output,
}

impl Engine {
    pub fn new(output: Output) -> io::Result<Self> {
        let mut state = State::new(output.clone());
        state.variants.load_default(&output)?;
        Ok(Self { state, output })
    }

    pub fn carry_out(&mut self, task: Task) -> Result<(), CommandError> {
        match task {
            Task::Brief(command) => self.brief(command),
            Task::Lengthy(job) => {
                self.output.lines(iter::repeat_n("readyok", job.start()))?;
                let last_lines = self.lengthy(&job);
                if !matches!(last_lines, Err(CommandError::Io(_))) {
                    job.finish();
                }
                Ok(self.output.lines(last_lines?)?)
            }
            Task::Ping => Ok(self.output.line("readyok")?),
            Task::Fail(error) => Err(error.into()),
        }
    }

    fn brief(&mut self, command: Brief) -> Result<(), CommandError> {
        match command {
            Brief::Uci => self.introduce()?,
            Brief::SetOption { name, value } => options::set(&mut self.state, &name, &value)?,
            Brief::NewGame => {
                self.state.searcher.clear();
                self.state.settings.draw_seed();
            }
            Brief::Position(words) => self.state.board.set_position(words)?,
            Brief::LostPosition(reason) => self.state.board.lose_position(reason)?,
            Brief::LostSearch(reason) => {
                self.output.note(reason)?;
                self.output.line(NO_MOVE)?;
            }
            Brief::Diagram => self.draw()?,
            Brief::Evaluate => self.evaluate()?,
            Brief::Malformed(reason) => return Err(CommandError::Refused(reason)),
        }
        Ok(())
    }

    /// Does the work, and returns the lines that end its answer.
    fn lengthy(&mut self, job: &Job) -> Result<Vec<String>, CommandError> {
        match &job.command {
            Lengthy::Search(go) => Ok(vec![self.search(go, job)?]),
            Lengthy::Perft(depth) => self.perft(*depth, job),
            Lengthy::Bench(depth) => Ok(vec![self.bench(*depth, job)?]),
            Lengthy::Genfens(genfens) => genfens
                .run(self.state.board.variant(), &job.control, &self.output)
                .map(|()| Vec::new()),
        }
    }

    fn introduce(&self) -> Result<(), CommandError> {
        self.output.line(concat!("id name Lucena ", env!("CARGO_PKG_VERSION")))?;
        self.output.line("id author the Lucena developers")?;
        self.output.lines(options::declarations(&self.state))?;
        Ok(self.output.line("uciok")?)
    }

    fn search(&mut self, go: &Go, job: &Job) -> Result<String, CommandError> {
        let State { searcher, settings, board, book, syzygy, output, .. } = &mut self.state;
        let history = match board.history() {
            Ok(history) => history,
            Err(reason) => {
                output.note(reason)?;
                return Ok(NO_MOVE.into());
            }
        };
        let root = history.position();
        go.complaints(root).try_for_each(|complaint| output.note(complaint))?;
        // `ucinewgame` may never come.
        if history.plies().len() < 2 {
            settings.draw_seed();
        }
        let opponent = settings.opponent(book.repertoire());
        let asked = settings.apply(go.limits(root, job.received.elapsed()));
        let mut limits = opponent.restrain(asked);
        if go.is_for_play()
            && !settings.is_analysing()
            && opponent.follow_book(history, &mut limits)
        {
            output.note("book move")?;
        }
        let reporter = Reporter { root, show_wdl: settings.show_wdl };
        let mut written = Ok(());
        let outcome = searcher.search(history, &limits, &job.control, |report| {
            let info = reporter.info(report);
            if let Err(error) = syzygy.report_damage(output).and_then(|()| output.lines(info)) {
                written = Err(error);
                job.stop();
            }
        });
        written?;
        syzygy.report_damage(output)?;
        Ok(reporter.best_move(&outcome))
    }

    fn perft(&self, depth: u32, job: &Job) -> Result<Vec<String>, CommandError> {
        let position = self.state.board.position()?;
        let perft = Perft::new()
            .with_threads(self.state.settings.threads)
            .map_err(CommandError::refused)?;
        let handle = perft.handle();
        job.on_stop(move || handle.stop());
        let counts = perft.divide(position, depth).map_err(CommandError::refused)?;
        let total: u64 = if depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };
        let lines =
            counts.iter().map(|&(first, count)| format!("{}: {count}", position.uci(first)));
        Ok(lines.chain([String::new(), format!("Nodes searched: {total}")]).collect())
    }

    /// It has a searcher of its own, so that no option changes its count.
    fn bench(&self, depth: u32, job: &Job) -> Result<String, CommandError> {
        let mut written = Ok(());
        let total = bench(&mut Searcher::new(), depth, &job.control, |position, work| {
            if written.is_ok() {
                written = self.output.line(format_args!("{:>9}  {position}", work.nodes));
            }
        });
        written?;
        if job.control.is_stopped() {
            return Err(CommandError::refused("stopped bench"));
        }
        Ok(format!("{} nodes {} nps", total.nodes, total.nodes_per_second()))
    }

    fn draw(&self) -> Result<(), CommandError> {
        let position = self.state.board.position()?;
        let checkers: String =
            position.checkers().into_iter().map(|square| format!(" {square}")).collect();
        Ok(self.output.lines([
            position.diagram(),
            String::new(),
            format!("Fen: {position}"),
            format!("Key: {:016X}", position.key()),
            format!("Checkers:{checkers}"),
        ])?)
    }

    fn evaluate(&self) -> Result<(), CommandError> {
        let position = self.state.board.position()?;
        let score = self.state.searcher.evaluate(position);
        let score = if position.side_to_move() == Color::White { score } else { -score };
        let centipawns = score.centipawns(position);
        Ok(self.output.line(format_args!("Evaluation: {centipawns:+} cp from White's side"))?)
    }
}
