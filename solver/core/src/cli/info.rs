//! `solver info`.

use std::io::{BufWriter, Write};

use anyhow::{Result, anyhow};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::args::{InfoArgs, InfoFormat};
use super::console::{self, Status};
use super::output::Output;
use super::{explain, input};
use crate::progress::Progress;
use crate::puzzle::{Goal, Moves, Puzzle};
use crate::solve::{Engine, SEARCH_LIMIT};
use crate::text::draw::explanation::Story;
use crate::text::draw::{self, Canvas};
use crate::text::read::Grammar;
use crate::tools::{depths, summary};
use crate::wording::counted;

const BAR_WIDTH: u32 = 40;

pub fn run(args: &InfoArgs) -> Result<Status> {
    let (engine, progress) = (input::engine(&args.engine)?, Progress::default());
    let depths = args.depths.then(|| {
        console::with_progress("counting", &progress, || depths::depths(&engine, &progress))
    });
    let depths = depths.transpose().map_err(|cause| anyhow!("--depths: {cause}"))?;
    match args.format {
        InfoFormat::Json => json(&engine, depths)?,
        InfoFormat::Text => {
            let mut screen = explain::screen()?;
            describe(&engine, &mut screen)?;
            depths.map_or(Ok(()), |depths| histogram(&depths, &mut screen))?;
            screen.flush()?;
        }
    }
    Ok(Status::Done)
}

fn rule_name(puzzle: &Puzzle) -> &'static str {
    match puzzle.moves {
        Moves::Rule(rule) => rule.name(),
        Moves::Offsets(_) => "offsets",
        Moves::Listed(_) => "listed",
    }
}

fn goal_name(puzzle: &Puzzle) -> String {
    match puzzle.goal {
        Goal::Uniform => "uniform".into(),
        Goal::Colour(colour) => puzzle.symbols.chars().skip(colour.into()).take(1).collect(),
        Goal::Picture(_) => "picture".into(),
    }
}

fn describe(engine: &Engine, canvas: &mut dyn Canvas) -> Result<()> {
    let (table, puzzle) = (&engine.table, engine.puzzle());
    let (solvable, all) = (summary::solvable_boards(engine), summary::all_boards(engine));
    let holes = if puzzle.holes.is_empty() {
        String::new()
    } else {
        format!(", {}", counted(puzzle.holes.len(), "hole"))
    };
    let mut facts = vec![
        ("size", format!("{}x{}{holes}", puzzle.rows, puzzle.cols)),
        ("colours", format!("{} ({})", puzzle.colours(), puzzle.symbols)),
        ("goal", goal_name(puzzle)),
        ("reading", if puzzle.strict { "strict" } else { "lenient" }.into()),
        ("rule", format!("{}{}", rule_name(puzzle), if puzzle.wrap { ", wrapped" } else { "" })),
        ("moves", puzzle.real_moves().count().to_string()),
    ];
    if let Some((rank, nullity)) = table.rank_and_nullity() {
        facts.extend([("rank", rank.to_string()), ("nullity", nullity.to_string())]);
    }
    let share = if solvable == all {
        "all".into()
    } else {
        format!("1 in {} of the", summary::figure(&(&all / &solvable)))
    };
    facts.extend([
        ("solutions", summary::kernel(table)),
        ("solvable", format!("{share} {} boards", summary::figure(&all))),
        ("search", summary::search(engine)),
    ]);
    canvas.heading(&puzzle.name)?;
    facts.iter().try_for_each(|(key, value)| canvas.sentence(&format!("{key:<11}{value}")))?;
    draw::rule::draw(puzzle, canvas)?;
    if let Goal::Picture(_) = puzzle.goal {
        let story = Story {
            engine,
            grammar: &Grammar::new(puzzle, &puzzle.symbols, false),
            with_steps: false,
        };
        canvas.panels(&[story.picture("Goal", &puzzle.goals()[0])])?;
    }
    Ok(())
}

fn histogram(depths: &[BigUint], canvas: &mut dyn Canvas) -> Result<()> {
    let most = depths.iter().max().cloned().unwrap_or(1u8.into());
    let width = most.to_string().len().max("boards".len());
    canvas.heading(&format!("moves  {:>width$}", "boards"))?;
    depths.iter().enumerate().try_for_each(|(depth, boards)| {
        let bar = usize::try_from(boards * BAR_WIDTH / &most).unwrap_or(0);
        canvas.sentence(format!("{depth:>5}  {boards:>width$}  {}", "#".repeat(bar)).trim_end())
    })
}

/// An integer of any size, as a JSON number.
struct Exact(BigUint);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string())
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct Description<'a> {
    name: &'a str,
    rows: u32,
    cols: u32,
    colours: u8,
    symbols: &'a str,
    goal: String,
    rule: &'a str,
    wrap: bool,
    holes: Vec<u16>,
    strict: bool,
    moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nullity: Option<usize>,
    /// The kernel's size as factors, since some JSON readers refuse an integer of thousands of digits.
    kernel_orders: Vec<u8>,
    solvable_share: f64,
    search_seconds: f64,
    needs_time_limit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<Vec<Exact>>,
}

fn json(engine: &Engine, depths: Option<Vec<BigUint>>) -> Result<()> {
    let puzzle = engine.puzzle();
    let (rank, nullity) = engine.table.rank_and_nullity().unzip();
    let one_in = summary::all_boards(engine) / summary::solvable_boards(engine);
    let description = Description {
        name: &puzzle.name,
        rows: puzzle.rows,
        cols: puzzle.cols,
        colours: puzzle.colours(),
        symbols: &puzzle.symbols,
        goal: goal_name(puzzle),
        rule: rule_name(puzzle),
        wrap: puzzle.wrap,
        holes: puzzle.holes.iter().map(|hole| hole + 1).collect(),
        strict: puzzle.strict,
        moves: puzzle.real_moves().count(),
        rank,
        nullity,
        kernel_orders: engine.table.kernel_orders(),
        solvable_share: 1.0 / one_in.to_string().parse::<f64>()?,
        search_seconds: engine.cost().min(f64::MAX),
        needs_time_limit: engine.cost() > SEARCH_LIMIT,
        depths: depths.map(|depths| depths.into_iter().map(Exact).collect()),
    };
    let mut out = BufWriter::new(Output::create(None)?);
    serde_json::to_writer(&mut out, &description).map_err(std::io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
