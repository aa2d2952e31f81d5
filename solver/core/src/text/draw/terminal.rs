//! Draws with characters. Colour only adds to what the text already says.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, Panel, Tile};
use crate::wording::printable;

const GAP: usize = 4;

pub struct Terminal<W> {
    out: W,
    in_colour: bool,
    is_fresh: bool,
}

impl<W: Write> Terminal<W> {
    pub fn new(out: W, in_colour: bool) -> Self {
        Self { out, in_colour, is_fresh: true }
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    fn styled(&self, text: &str, style: Style) -> String {
        if self.in_colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    /// A panel's lines, its title first, all padded to one width.
    fn lines(&self, panel: &Panel) -> Vec<String> {
        let tile_width = panel.tiles.iter().map(|tile| tile.text().width()).max().unwrap_or(1);
        let after = usize::from(self.in_colour);
        let grid_width = panel.cols * (1 + tile_width + after);
        let width = grid_width.max(1 + panel.title.width());
        let blanks = |count: usize| " ".repeat(count);
        let row = |tiles: &[Tile]| {
            let drawn = tiles.iter().map(|tile| {
                let text = tile.text();
                self.styled(
                    &(blanks(1 + tile_width - text.width()) + &text + &blanks(after)),
                    style(tile),
                )
            });
            drawn.chain([blanks(width - grid_width)]).collect()
        };
        let title = format!(" {}{}", panel.title, blanks(width - 1 - panel.title.width()));
        [title].into_iter().chain(panel.tiles.chunks(panel.cols).map(row)).collect()
    }
}

fn style(tile: &Tile) -> Style {
    let Some((colour, has_dark_text)) = tile.paint() else { return Style::new().dimmed() };
    // The nearest in the 6x6x6 cube, which far more terminals know than true colour.
    let [red, green, blue] = colour.map(|value| value.saturating_sub(55) / 40);
    let text = Ansi256Color(if has_dark_text { 16 } else { 231 });
    text.on(Ansi256Color(16 + 36 * red + 6 * green + blue))
}

impl<W: Write> Canvas for Terminal<W> {
    fn heading(&mut self, text: &str) -> Result<()> {
        let gap = if std::mem::take(&mut self.is_fresh) { "" } else { "\n" };
        let text = self.styled(&printable(text), Style::new().bold());
        Ok(writeln!(self.out, "{gap}{text}")?)
    }

    fn sentence(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.out, "{}", printable(text))?)
    }

    fn panels(&mut self, panels: &[Panel]) -> Result<()> {
        let columns: Vec<Vec<String>> = panels.iter().map(|panel| self.lines(panel)).collect();
        writeln!(self.out)?;
        for line in 0..columns.first().map_or(0, Vec::len) {
            let pieces: Vec<&str> = columns.iter().map(|lines| lines[line].as_str()).collect();
            writeln!(self.out, "{}", pieces.join(&" ".repeat(GAP)).trim_end())?;
        }
        Ok(())
    }
}
