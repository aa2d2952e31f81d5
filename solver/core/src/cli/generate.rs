//! `solver generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::{Context, Error, Result};

use super::args::{BoardFormat, GenerateArgs};
use super::console::{self, Status};
use super::input;
use super::output::Output;
use crate::packing;
use crate::progress::Progress;
use crate::rng::Rng;
use crate::stream::{self, Remaining};
use crate::text::write::{BoardPrinter, Buffer};
use crate::tools::difficulty::{self, Difficulty};
use crate::tools::random::RandomBoards;

#[derive(Default)]
struct Worker {
    boards: Vec<u64>,
    text: Buffer,
    scratch: difficulty::Scratch,
}

pub fn run(args: &GenerateArgs) -> Result<Status> {
    let engine = input::engine(&args.engine)?;
    let (puzzle, words) = (engine.puzzle(), engine.board.words());
    let printer = BoardPrinter::new(puzzle, input::symbols(puzzle, args.symbols.as_deref())?);
    let mut output = Output::create(args.output.as_deref())?;
    if args.format == BoardFormat::Packed {
        input::require_two_colours(puzzle, "packed")?;
        output.refuse_terminal()?;
    }
    let difficulty = args.moves.clone().map(|wanted| {
        engine.check_cost().context("--moves needs true minima")?;
        console::with_progress("searching", &engine.progress, || Difficulty::new(&engine, wanted))
            .map_err(Error::msg)
    });
    let (difficulty, random) = (difficulty.transpose()?, RandomBoards::new(&engine));
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) >> 32;
        console::say(format!("--seed {seed} gives these boards again"));
        seed
    });

    // Each board of a set difficulty has its own random stream, so these may be batched in any way.
    let per_step = if difficulty.is_some() {
        (2e-6 / engine.cost()).max(1.0) as u64
    } else {
        random.per_stream() as u64
    };
    let progress = Progress::default();
    progress.start(args.n);
    let step = |Worker { boards, text, scratch }: &mut Worker, step: &mut stream::Step<Output>| {
        let first = step.number.saturating_mul(per_step);
        let count = per_step.min(args.n.saturating_sub(first));
        boards.resize(count as usize * words, 0);
        match &difficulty {
            None => random.fill(&mut Rng::new(seed, step.number), boards),
            Some(difficulty) => {
                for (number, board) in (first..).zip(boards.chunks_exact_mut(words)) {
                    difficulty.make(&mut Rng::new(seed, number), scratch, board);
                }
            }
        }
        let bytes = if args.format == BoardFormat::Packed {
            packing::bytes(boards)
        } else {
            text.clear();
            printer.write(boards, text);
            // The first board needs no blank line before it.
            &text.as_bytes()[usize::from(first == 0 && count > 0)..]
        };
        step.sink()?.write_all(bytes)?;
        progress.advance(count);
        Ok(match difficulty {
            _ if first.saturating_add(count) >= args.n => Remaining::Done,
            Some(_) if stream::has_hard_boards(&engine) => Remaining::More,
            _ => Remaining::Plenty,
        })
    };
    console::with_progress("generating", &progress, || stream::in_order(&mut output, step))?;
    output.finish()?;
    Ok(Status::Done)
}
