//! One message that must be read, such as why a game ended.

use linefeud_client_logic::private::Key;

use super::widgets::pressed;
use super::{Context, Screen};
use crate::draw::{Canvas, Tone, words};
use crate::terminal::Input;

pub(crate) struct Notice<'a> {
    pub(crate) title: &'a str,
    pub(crate) text: &'a str,
}

impl Screen for Notice<'_> {
    type Answer = ();

    /// Not any key: the player's hands may still be playing.
    fn handle(&mut self, input: &Input, _: &mut Context) -> Option<()> {
        matches!(pressed(input)?, Key::Enter | Key::Esc | Key::Char('q')).then_some(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let lines =
            canvas.wrapped(&words::capitalised(self.text), Tone::Plain, canvas.body().width.min(78) - 6);
        canvas.dialog(self.title, lines);
        canvas.status(canvas.line("Enter closes", Tone::Quiet), "");
    }
}
