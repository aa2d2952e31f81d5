//! `solver explain`.

use std::io::BufWriter;

use anyhow::Result;

use super::args::ExplainArgs;
use super::console::{self, Status};
use super::input::Input;
use super::output::Output;
use crate::stream::{Block, Source};
use crate::text::draw::explanation::Story;
use crate::text::draw::{Canvas, Svg, Terminal};

/// Standard output as a canvas, in colour if it is a terminal that wants it.
pub fn screen() -> Result<Terminal<BufWriter<Output>>> {
    let in_colour = anstream::AutoStream::auto(std::io::stdout()).current_choice()
        == anstream::ColorChoice::AlwaysAnsi;
    Ok(Terminal::new(BufWriter::new(Output::create(None)?), in_colour))
}

struct Canvases {
    /// `None` where the picture takes its place, or once nobody reads it.
    screen: Option<Terminal<BufWriter<Output>>>,
    picture: Option<Svg>,
}

pub fn run(args: &ExplainArgs) -> Result<Status> {
    let input = Input::new(&args.engine, &args.read)?;
    let (engine, source) = (&input.engine, Source::open(&args.file)?);
    let picture_file = args.svg.as_deref().map(|path| Output::create(Some(path))).transpose()?;
    let has_screen = args.svg.as_ref().is_none_or(|path| path.as_os_str() != "-");
    let mut canvases = Canvases {
        screen: has_screen.then(screen).transpose()?,
        picture: args.svg.as_ref().map(|_| Svg::default()),
    };
    let story = Story { engine, grammar: &input.grammar, with_steps: args.steps };
    input.stream(&source, 0, &mut canvases, |piece, (): &mut (), step| {
        piece.solve(|block| {
            step.sink()?.draw(|canvas| match &block {
                Block::Bad(set, fault) => story.nonsens(*set, fault, canvas),
                Block::Solved { boards, solved, sets } => {
                    let mut all = boards
                        .chunks_exact(engine.board.words())
                        .zip(solved.moves.chunks_exact(engine.moves.words()))
                        .enumerate();
                    all.try_for_each(|(index, (board, moves))| {
                        story.board(sets.get(index), board, moves, solved.verdicts[index], canvas)
                    })
                }
            })
        })
    })?;
    if let Some((picture, mut file)) = canvases.picture.zip(picture_file) {
        picture.write(&mut file)?;
        file.finish()?;
    }
    Ok(Status::Done)
}

impl Canvases {
    fn draw(&mut self, tell: impl Fn(&mut dyn Canvas) -> Result<()>) -> Result<()> {
        self.picture.as_mut().map_or(Ok(()), |picture| tell(picture))?;
        match self
            .screen
            .as_mut()
            .map_or(Ok(()), |screen| tell(screen).and_then(|()| screen.flush()))
        {
            Err(error) if self.picture.is_some() && console::is_closed_pipe(&error) => {
                self.screen = None
            }
            outcome => outcome?,
        }
        Ok(())
    }
}
